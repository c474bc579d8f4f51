-- Coverage for each value of each field under `[dimensions]`. A dimension's rows add up.
-- grain: a dimension, and a value that an action of the period has
-- order: dimension, value nulls last
-- needs: dimensions and traces or dimensions and spans
-- report: byDimension
-- build: table
--   dimension: Its name in the settings. In report.json it is the key of its list.
--   value: The field's value. Null for the actions that have none.

with counted as (
    select
        dimension_values,
        count(*) as total,
        count(*) filter (is_confirmed) as confirmed,
        count(*) filter (is_unevidenced_success) as unevidenced_success,
        count(*) filter (is_backlog) as backlog
    from period_actions
    group by dimension_values
),

named as (
    select *, unnest(json_keys(getvariable('dimension_types'))) as dimension from counted
),

sums as (  -- noqa: ST03
    select
        dimension,
        dimension_values ->> dimension as value,
        sum(total)::bigint as total,
        sum(confirmed)::bigint as confirmed,
        sum(unevidenced_success)::bigint as unevidenced_success,
        sum(backlog)::bigint as backlog
    from named
    group by all
)

select
    dimension, value,
    coverage_pct, confirmed, unevidenced_success, evidenced_pct, unconfirmed, total, backlog
from with_coverage('sums')
