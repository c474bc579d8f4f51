-- The spans of the traces that have several, numbered from 1. Any other trace's only span is
-- number 0, so most exports leave this empty, and `trace_id, span_no` always names one record.
-- grain: a known span of a trace with several
-- build: table

with named as (
    select trace_id, span_id from action_records where span_id is not null
    union all
    select trace_id, span_id from carried_actions where span_id is not null
    union all
    -- A later record can name a span that no export has, and must not resolve another for it.
    select trace_id, span_id from resolutions where span_id is not null
    union all
    select trace_id, span_id from read_back_attempts where span_id is not null
),

split as materialized (
    select trace_id from named group by trace_id having min(span_id) != max(span_id)
    union
    select trace_id from action_records semi join named using (trace_id) where span_id is null
),

spans as (
    select trace_id, span_id, status, acknowledgement_id, effect_ref
    from action_records
    semi join split using (trace_id)
    where is_known(timestamp)
    union all
    select trace_id, span_id, 'effect_unconfirmed', acknowledgement_id, effect_ref
    from carried_actions
    semi join split using (trace_id)
)

select
    trace_id,
    span_id,
    row_number() over (partition by trace_id order by span_id)::integer as span_no,
    status,
    acknowledgement_id,
    effect_ref
from spans
