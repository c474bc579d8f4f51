-- The tool calls of the period and scope.
-- grain: a call

select *, not is_read and not is_superseded as is_action
from tool_calls
where in_period(timestamp) and in_agent_scope(agent_id) and in_environment(environment)
