-- The exports hold more for a day than an earlier report signed.
-- severity: medium
-- needs: signed_days
-- remedy: If the records matter to that period's figures, restate it.

-- More from the very files that were signed is only another reading of them.
with in_other_files as (
    select report, day
    from revisited_tally
    inner join stored.files on revisited_tally.file = files.label
    inner join signed_reports using (report)
    where not list_contains(digests, sha256)
),

gains as (
    select
        day,
        case
            -- A rewritten status is no new record.
            when changed_days.day is not null then more - fewer
            when is_whole then more
            else greatest(more, outside_count)
        end as late_count
    from revisited_days
    semi join in_other_files using (report, day)
    left join changed_days using (report, day)
    left join reached_days using (report, day)
)

select
    day::varchar as record_id,
    null::varchar as agent_id,
    day || ': ' || late_count || if(late_count = 1, ' trace was', ' traces were') || ' not signed'
        as detail,
    null::varchar as file,
    null::bigint as row
from gains
where late_count > 0
