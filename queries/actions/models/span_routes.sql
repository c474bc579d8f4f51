-- The spans that a resolution or an attempt could be about: the one that it names, else those with
-- its receipt or effect, else the unconfirmed ones, else all. If several are left, it reaches none.
-- grain: a trace with several spans, and what a later record says of the span
-- build: table

with later as (
    select trace_id, span_id, acknowledgement_id, effect_ref
    from resolutions
    semi join split_spans using (trace_id)
    union
    select trace_id, span_id, null, null
    from read_back_attempts
    semi join split_spans using (trace_id)
),

closest as (
    select later.*, span.span_no
    from later
    left join split_spans as span
        on later.trace_id = span.trace_id and coalesce(later.span_id = span.span_id, true)
    qualify rank() over (
        partition by later.trace_id, later.span_id, later.acknowledgement_id, later.effect_ref
        order by case
            when later.span_id = span.span_id then 1
            when later.acknowledgement_id = span.acknowledgement_id then 2
            when later.effect_ref = span.effect_ref then 2
            when span.status = 'effect_unconfirmed' then 3
            else 4
        end
    ) = 1
)

select
    trace_id,
    span_id,
    acknowledgement_id,
    effect_ref,
    if(count(*) = 1, min(span_no), null) as span_no,
    if(count(*) > 1, list(span_no), null) as rival_spans
from closest
group by trace_id, span_id, acknowledgement_id, effect_ref
