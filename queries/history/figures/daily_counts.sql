-- The traces of each day by recorded status, to which later reports hold their exports.
-- grain: a day
-- order: day
-- needs: traces or spans
-- report: dailyCounts
--   day: The day, in the report's time zone.
--   by_status: Its traces of each recorded status, whether or not the action ran.
--   first_at: The time of its first trace, cut to the second.
--   last_at: The time of its last trace, cut to the second.

with counted as (
    select
        local_day(timestamp) as day,
        status,
        count(*) as trace_count,
        min(timestamp) as earliest,
        max(timestamp) as latest
    from rated_records
    where is_in_scope and in_period(timestamp)
    group by all
)

select
    day,
    count_map(status, trace_count) as by_status,
    date_trunc('second', min(earliest)) as first_at,
    date_trunc('second', max(latest)) as last_at
from counted
group by day
