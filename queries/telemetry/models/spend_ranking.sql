-- The agents and the models that cost most, and among equals those with most calls.
-- grain: one of the first eight agents or models
-- order: dimension, place
--   dimension: The group's list under `spend` in report.json.
--   body_index: Its index in that list.

select
    if(agent_id is null, 'byModel', 'byAgent') as dimension,
    coalesce(agent_id, model_name) as name,
    row_number() over (
        partition by dimension order by cost_usd desc nulls last, calls desc, name
    ) as place,
    row_number() over (partition by dimension order by name) - 1 as body_index
from spend_groups
where coalesce(agent_id, model_name) is not null
qualify place <= 8
