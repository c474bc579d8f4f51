-- The resolutions that a finding may be about, each with its trace, gathered in one pass.
-- grain: a resolution
-- build: table

-- Nearly all are plainly sound, and need not be paired with their traces again.
with doubtful as (
    select summary.trace_id, summary.span_no
    from resolution_summary as summary
    left join notable_traces as trace on summary.rowid = trace.summary_id
    where
        summary.has_oddity
        or coalesce(not trace.is_action or summary.first_observed_at < trace.timestamp, true)
),

checked as (
    select
        resolution.trace_id,
        if(resolution.span_no is null, null, trace.span_id) as span_id,
        resolution.rival_spans,
        resolution.filed_under,
        resolution.recorded_at,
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
        is_of_period and resolution.is_from_the_future as is_too_late,
        if(is_of_period, resolution.overlong_field, null) as overlong_field
    from known_resolutions as resolution
    semi join doubtful
        on
            resolution.trace_id = doubtful.trace_id
            and resolution.span_no is not distinct from doubtful.span_no
    left join known_traces as trace
        on resolution.trace_id = trace.trace_id and resolution.filed_under = trace.span_no
)

select *
from checked
where
    is_orphan or is_ambiguous or never_ran or is_too_early or is_too_late
    or overlong_field is not null
