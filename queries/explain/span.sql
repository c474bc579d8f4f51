-- The spans that an id names, as TRACE/SPAN or by itself.

select trace_id as id, span_id as span
from action_records
where $id in (action_id(trace_id, span_id), span_id)
order by all
