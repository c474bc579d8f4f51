-- The resolutions that a finding may be about, each with its trace, gathered in one pass.
-- grain: a resolution
-- build: table

with checked as (
    select
        resolution.trace_id,
        if(resolution.span_no is null, null, trace.span_id) as span_id,
        resolution.rival_spans,
        trace.agent_id,
        trace.status,
        resolution.file,
        resolution.row,
        resolution.rival_spans is not null as is_ambiguous,
        trace.trace_id is null and resolution.recorded_at >= getvariable('period_start')
            as is_orphan,
        trace.is_in_scope and in_period(trace.timestamp) as is_of_period,
        is_of_period and not is_ambiguous and trace.status in ('policy_blocked', 'limit_exceeded')
            as never_ran,
        is_of_period and not is_ambiguous and at_latest(resolution.observed_at) < trace.timestamp
            as is_too_early,
        is_of_period
        and micros_between(at_latest(resolution.recorded_at), resolution.observed_at) > 300000000
            as is_too_late,
        case
            when is_of_period
                then overlong(
                    resolution.acknowledgement_id, resolution.effect_ref, resolution.detail
                )
        end as overlong_field
    from known_resolutions as resolution
    left join known_traces as trace
        on resolution.trace_id = trace.trace_id and resolution.filed_under = trace.span_no
)

select *
from checked
where
    is_orphan or is_ambiguous or never_ran or is_too_early or is_too_late
    or overlong_field is not null
