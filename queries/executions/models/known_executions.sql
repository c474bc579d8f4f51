-- Each execution that was known at as-of, in the version that counts.
-- grain: an execution
-- build: table

with known as (  -- noqa: ST03
    select * from executions where is_known(timestamp)
),

named as (
    select chosen.* replace (coalesce(agent_aliases.known_as, chosen.agent_id) as agent_id)
    from counting_versions('known', execution_id, execution_progress(status)) as chosen
    left join agent_aliases on chosen.agent_id = agent_aliases.alias
)

select *, in_agent_scope(agent_id) and in_environment(environment) as is_in_scope
from named
