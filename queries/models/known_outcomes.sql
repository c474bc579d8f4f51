-- Each outcome that was known at as-of, in the version that counts: of the dated versions the
-- one for as-of, unless an undated version is further along.
-- grain: an outcome
-- build: table

with candidates as (
    select *
    from outcomes
    where is_known(completed_at)
    qualify row_number() over (
        partition by id, updated_at is null
        order by version_order(updated_at), outcome_progress(status) desc
    ) = 1
),

named as (
    select
        candidates.* replace (coalesce(agent_aliases.known_as, candidates.agent_id) as agent_id)
    from candidates
    left join agent_aliases on candidates.agent_id = agent_aliases.alias
    qualify row_number() over (
        partition by id order by outcome_progress(status) desc, updated_at is null
    ) = 1
)

select *, in_agent_scope(agent_id) as is_in_scope
from named
