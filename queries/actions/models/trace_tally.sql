-- The one pass over the traces of this period and the one before, from which their figures add up.
-- grain: an agent, its environment, a day and a combination of states
-- build: table

select
    in_period(timestamp) as is_current,
    agent_id,
    agent_environment,
    local_day(timestamp) as day,
    status,
    is_action,
    is_confirmed,
    is_confirmed_later,
    is_unevidenced_success,
    is_backlog,
    is_closed,
    is_resolved,
    is_contradicted,
    is_overturned,
    is_confirmed_failed,
    count(*) as trace_count,
    list(micros_to_confirmation) filter (is_confirmed_later) as waits
from trace_states
where timestamp >= getvariable('prior_start')
group by all
