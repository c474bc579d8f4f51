-- Whatever may claim an effect: the known traces, and the tool calls that are carried over.
-- grain: a span of a trace

select  -- noqa: AM07
    trace_id, span_no, agent_id, timestamp, organization_id, status, is_action, effect_ref,
    acknowledgement_id, is_tool_call
from known_traces
-- if given: effects and listed_actions
union all by name
select
    trace_id, span_no, agent_id, timestamp, acknowledgement_id, is_tool_call,
    'effect_unconfirmed' as status,
    true as is_action
from carried_spans
where is_tool_call
-- end if
