-- A resolution, read-back attempt, settlement or review refers to a record that is in no export.
-- severity: medium
-- remedy: Add the export that holds that record. If there is none, ask the vendor why it is
-- remedy: missing.

with orphans as (
    select
        odd.trace_id as record_id, 'Resolution of no known trace' as detail, file, row,
        'resolutions' as kind, recorded_at as made_at
    from odd_resolutions as odd
    anti join carried_spans as carried
        on odd.trace_id = carried.trace_id and odd.filed_under = carried.span_no
    where is_orphan
    union all
    select
        trace_id, 'Read-back attempt on no known trace', file, row,
        'read_back_attempts', attempted_at
    from read_back_attempts
    anti join known_traces using (trace_id)
    anti join carried_actions using (trace_id)
    where attempted_at >= getvariable('period_start') and is_known(attempted_at)
    union all
    select execution_id, 'Settlement of no known execution', file, row, 'settlements', settled_at
    from known_settlements
    anti join known_executions using (execution_id)
    anti join listed_executions using (execution_id)
    where settled_at >= getvariable('period_start')
    union all
    select outcome_id, 'Review of no known outcome', file, row, 'reviews', reviewed_at
    from reviews
    anti join listed_outcomes using (outcome_id)
    anti join known_outcomes on reviews.outcome_id = known_outcomes.id
    where reviewed_at >= getvariable('period_start') and is_known(reviewed_at)
)

select record_id, null::varchar as agent_id, detail, file, row
from orphans
left join listed_spans using (kind)
-- The previous report's exports ran on into this period. What it placed then is no orphan now.
where
    coalesce(made_at >= later_by(listed_spans.last_at, 1000), true)
    or record_id in (
        select listed.record_id from listed_findings as listed where listed.code = 'orphan_record'
    )
