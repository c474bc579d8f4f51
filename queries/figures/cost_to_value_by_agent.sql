-- Cost-to-value for each agent.
-- grain: an agent with an outcome in the period
-- order: agent_id
-- needs: outcomes
-- report: costToValue.byAgent

select * exclude (model_name, task_type)
from cost_groups
where agent_id is not null
