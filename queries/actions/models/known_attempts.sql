-- The read-back attempts that had been made at as-of.
-- grain: an attempt
--   span_no: The span of the trace that it asked about. Null if that is not known.

select attempt.*, if(route.trace_id is null, 0, route.span_no) as span_no, route.rival_spans
from read_back_attempts as attempt
left join span_routes as route
    on
        attempt.trace_id = route.trace_id
        and attempt.span_id is not distinct from route.span_id
        and coalesce(route.acknowledgement_id, route.effect_ref) is null
where is_known(attempt.attempted_at)
