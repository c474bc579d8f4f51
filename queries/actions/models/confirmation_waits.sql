-- Percentiles of the time to confirmation, for the whole scope (no agent id) and each agent.
-- grain: everything, or an agent
-- build: table

with sorted as (
    select agent_id, list_sort(flatten(list(waits))) as waits
    from trace_tally
    where is_current and waits is not null
    group by rollup (agent_id)
)

select
    agent_id,
    coalesce(len(waits), 0) as confirmations,
    percentile_minutes(waits, 50) as median_minutes_to_confirmation,
    percentile_minutes(waits, 95) as p95_minutes_to_confirmation,
    percentile_100(waits, 95) as p95_micros_100
from sorted
