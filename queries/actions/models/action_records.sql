-- Execlave's traces, and beside them the tool calls in telemetry that are actions. This is the one
-- place where the two meet, so every rule about a trace holds for a call too.
-- grain: a span of a trace
--   is_tool_call: It comes from telemetry.

select *, false as is_tool_call
from traces
-- if given: spans
union all by name
select
    trace_id, span_id, agent_id, timestamp, status, acknowledgement_id, tool_name, environment,
    organization_id, file, row,
    if(acknowledgement_id is null, 'none', 'acknowledgement') as basis,
    'tool' as span_kind,
    call_dimensions as dimension_values,
    true as is_tool_call
from grouped_calls
where not is_read and not is_superseded
-- end if
