-- Each execution in scope up to the period's end, with its earliest settlement.
-- grain: an execution

with earliest as (
    select *, count(*) over (partition by execution_id) as settlement_count
    from known_settlements
    qualify row_number() over (
        partition by execution_id order by settled_at nulls last, happened, settled_by, role
    ) = 1
),

every_execution as (
    select * from known_executions
    union all by name
    select * from carried_executions
)

select
    execution.* exclude (happened, settled_by, settled_at, role, note),
    earliest.happened,
    earliest.settled_by,
    earliest.settled_at,
    earliest.settlement_count,
    execution.status = 'unknown' as is_unknown,
    is_unknown and earliest.happened is null as needs_settling,
    if(
        is_unknown and earliest.settled_at is not null,
        greatest(micros_between(execution.timestamp, earliest.settled_at), 0),
        null
    ) as micros_to_settle
from every_execution as execution
left join earliest using (execution_id)
where execution.is_in_scope and execution.timestamp < getvariable('period_end')
