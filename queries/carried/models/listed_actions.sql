-- The previous report's queue.
-- grain: an action
-- build: given
-- otherwise: empty

create temp table listed_actions (
    trace_id varchar,
    span_id varchar,
    tool_name varchar,
    agent_id varchar,
    environment varchar,
    timestamp timestamptz,
    window_hours double,
    escalation varchar,
    escalation_when_aged varchar,
    basis varchar,
    acknowledgement_id varchar,
    effect_ref varchar,
    attempt_count bigint,
    last_attempted_at timestamptz,
    last_answer varchar,
    is_tool_call boolean,
    file varchar,
    row bigint
)
