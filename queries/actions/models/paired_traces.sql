-- Each trace in scope up to the period's end, beside what its resolutions add up to.
-- grain: a span of a trace
--   wait_micros: The time to its first confirming resolution, if it has one.
--   summary_id: Its row in `resolution_summary`.

select
    known_traces.*,
    first_confirmed_at,
    resolved_outcome,
    is_observed is true as has_confirmation,
    if(first_confirmed_at is null, null, greatest(micros_between(timestamp, first_confirmed_at), 0))
        as wait_micros,
    resolution_summary.rowid as summary_id
from known_traces
left join resolution_summary using (trace_id, span_no)
where is_in_scope and timestamp < getvariable('period_end')
