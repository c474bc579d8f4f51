-- Cost-to-value for each agent.
-- grain: an agent with an outcome in the period
-- order: agent_id
-- needs: outcomes
-- report: costToValue.byAgent
--   cost_usd: The sum of the known costs.
--   value_usd: The sum of the known values of successes.

select * exclude (model_name, task_type)
from cost_groups
where agent_id is not null
