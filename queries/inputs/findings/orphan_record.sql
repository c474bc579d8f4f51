-- A resolution, read-back attempt, settlement or review refers to a record that is in no export.
-- severity: medium
-- remedy: Add the export that holds that record. If there is none, ask the vendor why it is
-- remedy: missing.

with orphans as (
    select trace_id as record_id, 'Resolution of no known trace' as detail, file, row
    from odd_resolutions
    where is_orphan
    union all
    select trace_id, 'Read-back attempt on no known trace', file, row
    from read_back_attempts
    anti join known_traces using (trace_id)
    where attempted_at >= getvariable('period_start') and is_known(attempted_at)
    union all
    select execution_id, 'Settlement of no known execution', file, row
    from known_settlements
    anti join known_executions using (execution_id)
    where settled_at >= getvariable('period_start')
    union all
    select outcome_id, 'Review of no known outcome', file, row
    from reviews
    anti join known_outcomes on reviews.outcome_id = known_outcomes.id
    where reviewed_at >= getvariable('period_start') and is_known(reviewed_at)
)

select record_id, null::varchar as agent_id, detail, file, row
from orphans
