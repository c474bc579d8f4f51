-- Every identifier that a known trace names, itself or through a resolution.
-- grain: a span and an identifier, once for each time it is named

with named as not materialized (
    select trace_id, span_no, effect_ref, acknowledgement_id from claimants
    union all
    select trace_id, span_no, effect_ref, acknowledgement_id from known_resolutions
)

select trace_id, effect_ref as reference, span_no from named where effect_ref is not null
union all
select trace_id, acknowledgement_id, span_no from named where acknowledgement_id is not null
