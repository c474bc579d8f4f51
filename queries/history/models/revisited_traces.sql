-- The traces that the exports hold for a signed day.
-- grain: a report and a span of a trace
--   counted_as: The signed count that it belongs to, if any.

select
    signed_quarters.*,
    trace_id,
    span_id,
    timestamp,
    status,
    file,
    if(compared = 'status', status, if(compared = 'trace' or is_action, compared, null))
        as counted_as
from rated_records
inner join signed_quarters on epoch_us(timestamp) // 900000000 = quarter
where is_in_scope and timestamp < ends_at
