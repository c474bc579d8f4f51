-- The actions in coverage's total, each with its key.
-- grain: an action of the period

select
    trace_id,
    agent_id,
    timestamp,
    status as recorded_status,
    current_outcome,
    basis,
    acknowledgement_id,
    effect_ref,
    minutes(micros_to_confirmation) as minutes_to_confirmation,
    environment,
    model_name,
    is_evidenced,
    is_confirmed,
    is_unevidenced_success,
    is_backlog,
    is_closed,
    is_resolved,
    is_contradicted,
    is_overturned,
    is_confirmed_failed,
    file,
    row,
    span_id,
    span_kind,
    tool_name,
    span_no,
    dimension_values
from trace_states
where is_action and in_period(timestamp)
