-- The period before, at the same as-of, and each figure's change since. There is no row unless
-- the traces reach back to that period's first three days.
-- grain: one row
-- needs: traces or spans
-- report: priorPeriod
--   first_day: The first day of the period before.
--   last_day: Its last day.
--   coverage_change: The change in coverage, in percentage points.
--   evidenced_change: The change in the evidenced share, in percentage points.
--   backlog_change: The change in the backlog.
--   contradicted_change: The change in contradicted actions.

select
    local_day(getvariable('prior_start')) as first_day,
    local_day(getvariable('period_start')) - 1 as last_day,
    earlier.total,
    earlier.confirmed,
    earlier.evidenced,
    earlier.coverage_pct,
    earlier.evidenced_pct,
    earlier.backlog,
    earlier.contradicted,
    percent(
        later.confirmed * earlier.total - earlier.confirmed * later.total,
        later.total * earlier.total
    ) as coverage_change,
    percent(
        later.evidenced * earlier.total - earlier.evidenced * later.total,
        later.total * earlier.total
    ) as evidenced_change,
    later.backlog - earlier.backlog as backlog_change,
    if(later.total > 0, later.contradicted - earlier.contradicted, null) as contradicted_change
from coverage_groups as earlier
inner join coverage_groups as later on later.is_current and later.level = 'all'
where
    not earlier.is_current
    and earlier.level = 'all'
    and earlier.total > 0
    and (select min(day) from trace_tally) < first_day + 3
