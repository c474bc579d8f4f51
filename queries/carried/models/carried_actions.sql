-- The previous report's open actions that the exports no longer hold, in any scope.
-- grain: an action
-- build: table

with held as (
    select trace_id, span_id from action_records semi join listed_actions using (trace_id)
    -- if given: spans
    -- A call that is now a read, or that Execlave's traces stand in for, is no longer open.
    union all
    select trace_id, span_id
    from tool_calls
    semi join listed_actions using (trace_id, span_id)
    -- end if
)

select listed.*
from listed_actions as listed
anti join held on listed.trace_id = held.trace_id and coalesce(listed.span_id = held.span_id, true)
where listed.timestamp < getvariable('period_start')
