-- Each agent's settings at as-of in each environment: from that environment's record, else from
-- one that names none. A trace that names no environment may be of any. Where that leaves several
-- records, or versions that cannot be ordered, the shortest window and the strictest mode apply.
-- grain: an agent and an environment for which it has a record
-- build: table

with placed as (
    select agents.* replace (coalesce(agents.environment, agent_aliases.environment) as environment)
    from agents
    left join agent_aliases on agents.id = agent_aliases.alias
),

newest as (
    select *
    from placed
    qualify rank() over (partition by agent_id, environment order by version_order(updated_at)) = 1
),

wanted as (
    select '' as agent_environment
    union
    select environment from placed where environment is not null
    union
    select distinct environment from action_records where environment is not null
),

applying as (
    select *
    from newest
    inner join wanted on agent_environment in ('', coalesce(environment, agent_environment))
    qualify rank() over (
        partition by agent_id, agent_environment
        order by coalesce(environment, '') != agent_environment
    ) = 1
)

select
    agent_id,
    agent_environment,
    min(name) as agent_name,
    -- Production is the environment of an SDK that is told none.
    arg_min(id, (environment is distinct from 'production', id)) as agent_uuid,
    min(effect_confirmation_window_hours) as window_hours,
    arg_max(outcome_strictness, strictness_rank(outcome_strictness)) as outcome_strictness
from applying
group by agent_id, agent_environment
