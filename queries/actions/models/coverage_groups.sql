-- Coverage and derived outcomes for the whole scope, each agent and each day, in this period and
-- the one before. With no actions, coverage is null, never 0 or 100.
-- grain: a period, and in it everything, an agent or a day
-- build: table

with padded as (
    select * from trace_tally
    union all by name
    select true as is_current
),

sums as (  -- noqa: ST03
    select
        is_current,
        case grouping(agent_id, day) when 1 then 'agent' when 2 then 'day' else 'all' end as level,
        agent_id,
        day,
        sum(if(is_action, trace_count, 0))::bigint as total,
        sum(if(is_confirmed, trace_count, 0))::bigint as confirmed,
        sum(if(is_unevidenced_success, trace_count, 0))::bigint as unevidenced_success,
        sum(if(is_backlog, trace_count, 0))::bigint as backlog,
        sum(if(is_resolved, trace_count, 0))::bigint as resolved,
        sum(if(is_contradicted, trace_count, 0))::bigint as contradicted,
        sum(if(is_overturned, trace_count, 0))::bigint as overturned,
        sum(if(is_confirmed_failed, trace_count, 0))::bigint as confirmed_failed,
        sum(if(is_closed, trace_count, 0))::bigint as closed_without_confirmation
    from padded
    group by grouping sets ((is_current), (is_current, agent_id), (is_current, day))
    having level = 'all' or count(trace_count) > 0
)

select *
from with_coverage('sums')
