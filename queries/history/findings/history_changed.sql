-- The exports no longer hold what an earlier report signed for a day.
-- severity: high
-- needs: signed_days
-- remedy: If an export is missing, put it back. If not, find out who changed or removed the
-- remedy: records. If the exports are right, restate the period that holds the day.

select
    day::varchar as record_id,
    null::varchar as agent_id,
    day || ': ' || concat_ws(
        '; ',
        counts,
        if(lost_actions > 0, 'listed action ' || lost_id || ' is gone or changed', null)
        || if(lost_actions > 1, ', with ' || (lost_actions - 1) || ' more', '')
    ) as detail,
    null::varchar as file,
    null::bigint as row
from changed_days
