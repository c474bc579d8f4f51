-- Each outcome that was known at as-of, in the version that counts.
-- grain: an outcome
-- build: table

with known as (  -- noqa: ST03
    select * from outcomes where is_known(completed_at)
),

named as (
    select chosen.* replace (coalesce(agent_aliases.known_as, chosen.agent_id) as agent_id)
    from counting_versions('known', id, outcome_progress(status)) as chosen
    left join agent_aliases on chosen.agent_id = agent_aliases.alias
)

select *, in_agent_scope(agent_id) as is_in_scope
from named
