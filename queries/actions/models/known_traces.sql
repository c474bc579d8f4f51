-- The traces that were known at as-of, in any scope, each with its key.
-- grain: a span of a trace
--   span_no: With `trace_id`, the key of the record. See `split_spans`.

select rated_records.*, coalesce(split_spans.span_no, 0) as span_no
from rated_records
left join split_spans
    on
        rated_records.trace_id = split_spans.trace_id
        and rated_records.span_id is not distinct from split_spans.span_id
