-- The spans that are Execlave records too.
-- grain: such a span
-- build: table

select node
from numbered_spans
semi join traces
    on
        numbered_spans.trace_id = traces.trace_id
        and numbered_spans.span_id = traces.span_id
        and is_known(traces.timestamp)
