-- A read ended as unknown, which only a write can.
-- severity: medium
-- needs: executions
-- remedy: Check whether the tool is wrongly described as a read.

select execution_id as record_id, agent_id, code as detail, file, row
from execution_states
where in_period(timestamp) and is_unknown and operation = 'read'
