-- How the waits for confirmation are spread.
-- grain: a band of minutes
-- order: from_minutes
-- needs: traces or spans
-- report: confirmationTimes
--   from_minutes: The shortest wait in the band.
--   below_minutes: The wait at which the next band starts.
--   count: Actions whose wait is in the band.

with bands as (
    select
        unnest([0, 1, 5, 15, 60, 240, 1440]) as from_minutes,
        unnest([1, 5, 15, 60, 240, 1440, null]) as below_minutes
),

by_minute as (
    select wait // 60000000 as whole_minutes, count(*) as waits
    from (select unnest(waits) as wait from trace_tally where is_current)
    group by all
)

select bands.from_minutes, bands.below_minutes, coalesce(sum(by_minute.waits), 0)::bigint as count
from bands
left join by_minute
    on
        bands.from_minutes <= by_minute.whole_minutes
        and coalesce(bands.below_minutes > by_minute.whole_minutes, true)
group by all
