-- A call was approved by the person it was made for.
-- severity: high
-- needs: executions
-- remedy: Have someone else review the call, and change the approval policy.

select execution_id as record_id, agent_id, 'Approved by its requester' as detail, file, row
from execution_states
where in_period(timestamp) and approved_by = requested_for
