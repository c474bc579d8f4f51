-- Cost-to-value for each task type.
-- grain: a task type with an outcome in the period
-- order: task_type
-- needs: outcomes
-- report: costToValue.byTaskType
--   cost_usd: The sum of the known costs.
--   value_usd: The sum of the known values of successes.

select * exclude (agent_id, model_name)
from cost_groups
where task_type is not null
