-- The previous report's unsettled executions that the exports no longer hold.
-- grain: an execution

select
    *,
    'unknown' as status,
    in_agent_scope(agent_id) and in_environment(environment) as is_in_scope
from listed_executions
anti join known_executions using (execution_id)
where timestamp < getvariable('period_start')
