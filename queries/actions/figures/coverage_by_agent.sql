-- Coverage, time to confirmation, derived outcomes and strictness of each agent.
-- grain: an agent with a trace in the period
-- order: agent_id
--   confirmations: Unconfirmed actions that a resolution confirmed.
--   outcome_strictness: The laxest of the environments that it acted in. Null if one is unknown.
--   strict_would_reject: Successes that `strict` would have refused.

with strictness as (
    select
        agent_id,
        arg_min_null(outcome_strictness, coalesce(strictness_rank(outcome_strictness), 0))
            as outcome_strictness
    from recorded_tally
    left join environment_profiles using (agent_id, agent_environment)
    where is_current
    group by agent_id
)

select
    agent_id,
    coverage_pct,
    confirmed,
    unevidenced_success,
    evidenced_pct,
    unconfirmed,
    total,
    backlog,
    coalesce(confirmations, 0) as confirmations,
    median_minutes_to_confirmation,
    p95_minutes_to_confirmation,
    resolved,
    contradicted,
    overturned,
    confirmed_failed,
    closed_without_confirmation,
    outcome_strictness,
    unevidenced_success as strict_would_reject
from coverage_groups
left join confirmation_waits using (agent_id)
left join strictness using (agent_id)
where is_current and level = 'agent'
