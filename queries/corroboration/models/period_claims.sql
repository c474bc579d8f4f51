-- What a system of record could be asked about: the period's successes, its backlog, and every tool
-- call that returned.
-- grain: an action of the period
--   is_backlog: It is in the backlog, and claims nothing yet. A call that returned does claim.

select
    trace_id, span_no, agent_id, timestamp, has_identifier, is_tool_call,
    is_backlog and not is_tool_call as is_backlog
from trace_states
where
    is_action and in_period(timestamp)
    and (current_outcome = 'success' or is_backlog or (is_tool_call and was_unconfirmed))
