-- The period's settled executions, each with the settlement that counts.

select
    execution_id as id,
    execution.agent_id,
    execution.timestamp,
    execution.code,
    execution.tool,
    execution.idempotency_key,
    execution.happened,
    execution.settled_by,
    execution.settled_at,
    settlement.role,
    settlement.file,
    settlement.row
from execution_states as execution
inner join known_settlements as settlement using (execution_id, happened)
where
    in_period(execution.timestamp)
    and execution.settled_at is not distinct from settlement.settled_at
qualify row_number() over (
    partition by execution_id order by settlement.settled_by, settlement.role
) = 1
