-- Each execution that was known at as-of, in the version that counts: of the dated versions the
-- one for as-of, unless an undated version is further along.
-- grain: an execution
-- build: table

with candidates as (
    select *
    from executions
    where is_known(timestamp)
    qualify row_number() over (
        partition by execution_id, updated_at is null
        order by version_order(updated_at), execution_progress(status) desc
    ) = 1
),

named as (
    select
        candidates.* replace (coalesce(agent_aliases.known_as, candidates.agent_id) as agent_id)
    from candidates
    left join agent_aliases on candidates.agent_id = agent_aliases.alias
    qualify row_number() over (
        partition by execution_id order by execution_progress(status) desc, updated_at is null
    ) = 1
)

select *, in_agent_scope(agent_id) and in_environment(environment) as is_in_scope
from named
