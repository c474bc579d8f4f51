-- Coverage in each week that has a trace. Only the period's days count.
-- grain: a week
-- order: week
-- needs: traces or spans
--   week: The week's Monday, in the report's time zone.

with sums as (  -- noqa: ST03
    select
        date_trunc('week', day)::date as week,
        sum(total)::bigint as total,
        sum(confirmed)::bigint as confirmed,
        sum(unevidenced_success)::bigint as unevidenced_success,
        sum(backlog)::bigint as backlog
    from coverage_groups
    where is_current and level = 'day'
    group by all
)

select
    week, coverage_pct, confirmed, unevidenced_success, evidenced_pct, unconfirmed, total, backlog
from with_coverage('sums')
