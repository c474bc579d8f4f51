-- The cost-to-value groups worst first: the lowest ratio, and among equals the highest cost.
-- grain: an agent, a model or a task type
-- order: dimension != 'byModel', dimension, place
--   dimension: The group's list under `costToValue` in report.json.
--   body_index: Its index in that list.
--   loses_money: Its value is below its cost, and no success in it has an unknown value.

select
    case
        when agent_id is not null then 'byAgent'
        when model_name is not null then 'byModel'
        else 'byTaskType'
    end as dimension,
    coalesce(agent_id, model_name, task_type) as name,
    coalesce(value_usd < cost_usd and without_value = 0, false) as loses_money,
    row_number() over (
        partition by dimension
        order by value_to_cost_ratio nulls last, cost_usd desc nulls last, name
    ) as place,
    row_number() over (partition by dimension order by name) - 1 as body_index
from cost_groups
where coalesce(agent_id, model_name, task_type) is not null
