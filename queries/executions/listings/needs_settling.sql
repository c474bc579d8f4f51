-- Unknown executions that nobody has settled, up to the period's end, oldest first.
-- grain: an execution
-- order: timestamp, execution_id
-- needs: executions or listed_executions
--   is_carried_over: The execution is from before the period.

select
    execution_id,
    agent_id,
    timestamp,
    not in_period(timestamp) as is_carried_over,
    hours(micros_between(timestamp, getvariable('as_of'))) as age_hours,
    code,
    tool,
    idempotency_key,
    file,
    row,
    environment
from execution_states
where needs_settling
