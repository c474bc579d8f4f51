-- The audit trail names records of this kind, but not this resolution, settlement or review.
-- severity: high
-- needs: audit_events
-- remedy: Check that the audit export covers the same dates. If it does, ask the vendor how the
-- remedy: record was made without an audit event.

with later_records as (
    select
        'resol' as topic,
        of_span('Resolution', if(resolution.span_no is null, null, trace.span_id)) as label,
        trace.trace_id as record_id, resolution.id as own_id, trace.agent_id, resolution.file,
        resolution.row
    from known_resolutions as resolution
    inner join period_traces as trace
        on resolution.trace_id = trace.trace_id and resolution.filed_under = trace.span_no
    where resolution.origin is null
    union all
    select
        'settle', 'Settlement', execution_id, null, execution.agent_id, settlement.file,
        settlement.row
    from known_settlements as settlement
    inner join execution_states as execution using (execution_id)
    where in_period(execution.timestamp)
    union all
    select 'review', 'Review', outcome_id, null, outcome.agent_id, reviews.file, reviews.row
    from reviews
    inner join outcome_economics as outcome on reviews.outcome_id = outcome.id
    where is_known(reviews.reviewed_at)
),

subjects as (
    select 'resol' as topic, trace_id as subject_id from traces
    union all
    select 'resol', id from resolutions
    union all
    select 'settle', execution_id from executions
    union all
    select 'review', id from outcomes
),

-- Where event types tell such records apart, the call's own events do not stand in for them.
mentions as (
    select
        topic,
        subjects.subject_id,
        coalesce(contains(lower(event_type), topic), false) as is_specific
    from chain_events
    inner join subjects on composed(chain_events.subject_id) = composed(subjects.subject_id)
    qualify is_specific or not bool_or(is_specific) over (partition by topic)
)

select record_id, agent_id, label || ' with no audit event' as detail, file, row
from later_records
semi join mentions using (topic)
anti join mentions as by_subject
    on later_records.topic = by_subject.topic and later_records.record_id = by_subject.subject_id
anti join mentions as by_id on later_records.own_id = by_id.subject_id
