-- Coverage of each tool, in traces and tool calls alike.
-- grain: a tool with an action in the period
-- order: tool_name nulls last
-- needs: traces or spans
--   tool_name: The tool. Null for the actions that name none.

with sums as (  -- noqa: ST03
    select
        tool_name,
        count(*) as total,
        count(*) filter (is_confirmed) as confirmed,
        count(*) filter (is_unevidenced_success) as unevidenced_success,
        count(*) filter (is_backlog) as backlog
    from period_actions
    group by all
)

select
    tool_name,
    coverage_pct, confirmed, unevidenced_success, evidenced_pct, unconfirmed, total, backlog
from with_coverage('sums')
