-- The period's executions that name an approver, or whose status says that they were approved.

select
    execution_id as id, agent_id, timestamp, status as recorded_status, code, tool, operation,
    requested_for, approved_by, file, row
from execution_states
where in_period(timestamp) and (approved_by is not null or status = 'approved')
