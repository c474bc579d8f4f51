-- The executions that the previous report left unsettled.
-- grain: an execution
-- build: given
-- otherwise: empty

create temp table listed_executions (
    execution_id varchar,
    agent_id varchar,
    environment varchar,
    timestamp timestamptz,
    code varchar,
    tool varchar,
    idempotency_key varchar,
    file varchar,
    row bigint
)
