-- Each execution in scope up to the period's end, with its earliest settlement.
-- grain: an execution

with earliest as (
    select *, count(*) over (partition by execution_id) as settlement_count
    from known_settlements
    qualify row_number() over (
        partition by execution_id order by settled_at nulls last, happened, settled_by, role
    ) = 1
)

select
    known_executions.* exclude (happened, settled_by, settled_at, role, note),
    earliest.happened,
    earliest.settled_by,
    earliest.settled_at,
    earliest.settlement_count,
    known_executions.status = 'unknown' as is_unknown,
    is_unknown and earliest.happened is null as needs_settling,
    if(
        is_unknown and earliest.settled_at is not null,
        greatest(micros_between(known_executions.timestamp, earliest.settled_at), 0),
        null
    ) as micros_to_settle
from known_executions
left join earliest using (execution_id)
where known_executions.is_in_scope and known_executions.timestamp < getvariable('period_end')
