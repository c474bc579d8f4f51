-- The resolutions that had been recorded at as-of.
-- grain: a resolution
--   span_no: The span of the trace that it resolves. Null if it resolves none.
--   rival_spans: The spans that it could be about, if there are several.
--   filed_under: The span that places it in a period and scope: its own, or the first of those.
--   is_from_the_future: It was observed more than five minutes after it was recorded.

with routed as (
    select
        resolutions.*,
        if(route.trace_id is null, 0, route.span_no) as span_no,
        route.rival_spans
    from resolutions
    left join span_routes as route
        on
            resolutions.trace_id = route.trace_id
            and resolutions.span_id is not distinct from route.span_id
            and resolutions.acknowledgement_id is not distinct from route.acknowledgement_id
            and resolutions.effect_ref is not distinct from route.effect_ref
)

select
    * replace (
        coalesce(observed_at, recorded_at) as observed_at,
        coalesce(recorded_at, observed_at) as recorded_at
    ),
    basis = 'reconciliation' and coalesce(source = 'system', false) as is_read_back_answer,
    basis in ('read_back', 'callback') or is_read_back_answer as is_confirming,
    coalesce(span_no, list_min(rival_spans)) as filed_under,
    micros_between(at_latest(recorded_at), observed_at) > 300000000 as is_from_the_future,
    overlong(acknowledgement_id, effect_ref, detail) as overlong_field
from routed
where is_known(coalesce(recorded_at, observed_at))
