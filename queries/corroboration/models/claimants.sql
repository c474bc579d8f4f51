-- Whatever may claim an effect: the known traces, and the tool calls that are carried over.
-- grain: a span of a trace

select
    trace_id, span_no, agent_id, timestamp, organization_id, status, is_action, effect_ref,
    acknowledgement_id, is_tool_call
from known_traces
