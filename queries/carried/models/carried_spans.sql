-- Each carried action with its key, by which later records reach it.
-- grain: an action

select carried.*, coalesce(split_spans.span_no, 0) as span_no
from carried_actions as carried
left join split_spans
    on
        carried.trace_id = split_spans.trace_id
        and carried.span_id is not distinct from split_spans.span_id
