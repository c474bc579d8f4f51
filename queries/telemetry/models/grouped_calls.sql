-- The tool calls, each with its dimensions if any are set.
-- grain: a call

select
    tool_calls.*,
    coalesce(
        -- if given: dimensions
        span_dimensions.dimension_values,
        -- end if
        null::varchar
    ) as call_dimensions
from tool_calls
-- if given: dimensions
left join span_dimensions using (trace_id, span_id)
-- end if
