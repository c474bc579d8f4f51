-- Cost-to-value for each model: the one that cost most in an outcome's run.
-- grain: a model with an outcome in the period
-- order: model_name
-- needs: outcomes
-- report: costToValue.byModel
--   cost_usd: The sum of the known costs.
--   value_usd: The sum of the known values of successes.

select * exclude (agent_id, task_type)
from cost_groups
where model_name is not null
