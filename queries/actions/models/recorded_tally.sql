-- The traces of this period and the one before, counted as they were recorded.
-- grain: an agent, its environment, a day, a status and whether it is an unevidenced success
-- build: table

select
    in_period(timestamp) as is_current,
    agent_id,
    agent_environment,
    local_day(timestamp) as day,
    status,
    is_action,
    is_unevidenced_success,
    count(*) as trace_count
from rated_records
where is_in_scope and in_period_or_prior(timestamp)
group by all
