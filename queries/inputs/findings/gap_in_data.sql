-- The records have a gap: days with none, an agent that went silent, or an export that ends
-- early.
-- severity: medium
-- needs: traces or spans or executions or outcomes
-- remedy: Check that the exports cover the whole period and were taken at the as-of time. If the
-- remedy: gap is real, note why.

with days as (
    select unnest(range(
        local_day(getvariable('period_start')),
        local_day(least(getvariable('period_end'), getvariable('as_of'))),
        interval 1 day
    ))::date as day
),

empty_days as (
    select day, day - (row_number() over (order by day))::integer as stretch
    from days
    anti join active_days using (day)
),

freshness as (
    select
        max(last_at) as last_at,
        setting('/organization/confirmation_window_hours')::bigint * 3600000000 as window_micros
    from record_spans
    where kind != 'effects'
),

gaps as (
    select
        'days' as record_id,
        null as agent_id,
        'No record ' || if(count(*) = 1, 'on ', 'from ' || min(day) || ' to ') || max(day) as detail
    from empty_days
    group by stretch
    union all
    select kind, null, 'No ' || kind || ' after ' || max(day) || ', while other records go on'
    from active_days
    group by kind
    having max(day) + 7 < (select max(active.day) from active_days as active)
    union all
    select 'agent', agent_id, agent_id || ' has no record after ' || max(day)
    from active_days
    group by agent_id
    having
        count(distinct day) >= 3
        and max(day) + 7 < (select max(active.day) from active_days as active)
    union all
    select 'period', null, 'The period had not ended at the as-of time'
    where getvariable('as_of') < getvariable('period_end')
    union all
    select 'as_of', null, 'The last record is from ' || iso(last_at) || ', long before as-of'
    from freshness
    where
        micros_between(last_at, getvariable('as_of')) > window_micros
        and (
            -- Exports that run to the period's end lack at most later news of it. Closing
            -- within a week is usual, and little has had time to come.
            getvariable('as_of') < getvariable('period_end')
            or micros_between(last_at, getvariable('period_end'))
            > greatest(window_micros, 86400000000)
            or micros_between(last_at, getvariable('as_of')) > 7 * 86400000000
        )
)

select record_id, agent_id, detail, null::varchar as file, null::bigint as row
from gaps
