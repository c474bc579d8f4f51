-- The period's executions, whatever became of them.

select
    execution_id as id, agent_id, timestamp, status as recorded_status, code, tool, operation,
    requested_for, approved_by, idempotency_key, happened, file, row
from execution_states
where in_period(timestamp)
