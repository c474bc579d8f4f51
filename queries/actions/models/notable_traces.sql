-- The traces that were unconfirmed, have a resolution, or have odd evidence. This is a report's one
-- large join. Each column costs time, so it keeps only those that are read later.
-- grain: a span of a trace
-- build: table

select
    trace_id, span_no, span_id, tool_name, agent_id, agent_environment, organization_id, timestamp,
    status, basis, acknowledgement_id, effect_ref, file, row, has_identifier, names_nothing,
    overlong_field, is_action, is_unevidenced_success, resolved_outcome, has_confirmation,
    wait_micros, summary_id, violations, is_tool_call
from paired_traces
where
    status = 'effect_unconfirmed' or summary_id is not null
    or names_nothing or overlong_field is not null
