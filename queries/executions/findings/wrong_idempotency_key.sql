-- An execution's idempotency key is not the one that its id gives.
-- severity: medium
-- needs: executions
-- remedy: Search the target system under both keys before you settle or repeat the call.

select execution_id as record_id, agent_id, idempotency_key as detail, file, row
from execution_states
where
    in_period(timestamp)
    and lower(idempotency_key) != 'gatelion-' || lower(replace(execution_id, '-', ''))
