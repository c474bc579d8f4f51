-- Cost-to-value for each task type.
-- grain: a task type with an outcome in the period
-- order: task_type
-- needs: outcomes
-- report: costToValue.byTaskType

select * exclude (agent_id, model_name)
from cost_groups
where task_type is not null
