-- Coverage in each month that has a trace. Only the period's days count.
-- grain: a month
-- order: month
-- needs: traces or spans
--   month: The month, such as 2026-09, in the report's time zone.

with sums as (  -- noqa: ST03
    select
        strftime(day, '%Y-%m') as month,
        sum(total)::bigint as total,
        sum(confirmed)::bigint as confirmed,
        sum(unevidenced_success)::bigint as unevidenced_success,
        sum(backlog)::bigint as backlog
    from coverage_groups
    where is_current and level = 'day'
    group by all
)

select
    month, coverage_pct, confirmed, unevidenced_success, evidenced_pct, unconfirmed, total, backlog
from with_coverage('sums')
