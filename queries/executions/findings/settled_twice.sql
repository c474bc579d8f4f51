-- An execution was settled more than once. The earliest settlement counts.
-- severity: high
-- needs: executions
-- remedy: Ask those who settled it which finding is right, and ask the vendor how a second was
-- remedy: accepted.

select execution_id as record_id, agent_id, settlement_count || ' settlements' as detail, file, row
from execution_states
where in_period(timestamp) and settlement_count > 1
