-- Each agent's settings at as-of. Versions that cannot be ordered give the shortest window and
-- the strictest mode.
-- grain: an agent with a record
-- build: table

with newest as (
    select *
    from agents
    where in_organization(organization_id)
    qualify rank() over (partition by agent_id order by version_order(updated_at)) = 1
)

select
    agent_id,
    min(name) as agent_name,
    min(id) as agent_uuid,
    min(effect_confirmation_window_hours) as window_hours,
    arg_max(outcome_strictness, list_position(['off', 'monitor', 'strict'], outcome_strictness))
        as outcome_strictness
from newest
group by agent_id
