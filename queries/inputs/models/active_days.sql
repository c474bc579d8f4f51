-- The days on which each agent has a trace or call, an execution or an outcome, since the period
-- before.
-- grain: a kind, an agent and a day
-- build: table

select distinct 'traces' as kind, agent_id, day
from recorded_tally
-- if given: spans
union
select 'traces', agent_id, local_day(timestamp)
from telemetry_calls
where
    in_agent_scope(agent_id) and in_environment(environment) and is_known(timestamp)
    and in_period_or_prior(timestamp)
-- end if
union all
select distinct 'executions', agent_id, local_day(timestamp)
from known_executions
where is_in_scope and in_period_or_prior(timestamp)
union all
select distinct 'outcomes', agent_id, local_day(completed_at)
from known_outcomes
where is_in_scope and in_period_or_prior(completed_at)
