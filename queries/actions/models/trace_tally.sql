-- The traces of this period and the one before, counted, from which their figures add up.
-- grain: an agent, its environment, a day and a combination of states
-- build: table

with resolved as (
    select
        in_period(timestamp) as is_current,
        agent_id,
        agent_environment,
        local_day(timestamp) as day,
        status,
        is_action,
        is_unevidenced_success,
        resolved_outcome,
        has_confirmation,
        count(*) as trace_count,
        list(wait_micros) filter (wait_micros is not null) as waits
    from notable_traces
    where resolved_outcome is not null and timestamp >= getvariable('prior_start')
    group by all
),

-- All traces less the resolved ones, which takes no join.
unresolved as (
    select * exclude (trace_count), sum(trace_count)::bigint as trace_count
    from (
        select * from recorded_tally
        union all by name
        select
            * exclude (resolved_outcome, has_confirmation, waits, trace_count),
            -trace_count as trace_count
        from resolved
    ) as signed_counts
    group by all
),

counted as (  -- noqa: ST03
    select * from resolved
    union all by name
    select *, false as has_confirmation from unresolved where trace_count > 0
)

select * replace (if(is_confirmed_later, waits, null) as waits)
from with_states('counted')
