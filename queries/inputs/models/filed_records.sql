-- Which records each file holds, copies included, for the kinds that came in API pages.
-- grain: a row of a file
-- build: table

with held as (
    select file_id, standing, hash(trace_id, span_id) as record, timestamp as moment
    from stored.traces
    union all
    select
        file_id,
        standing,
        hash(id, trace_id, resolved_status, basis, coalesce(observed_at, recorded_at)),
        coalesce(recorded_at, observed_at)
    from stored.resolutions
    union all
    select file_id, standing, hash(trace_id, attempted_at, answer), attempted_at
    from stored.read_back_attempts
    union all
    select file_id, standing, hash(agent_id, id, environment, organization_id), null
    from stored.agents
    union all
    select file_id, standing, hash(execution_id), timestamp from stored.executions
    union all
    select file_id, standing, hash(execution_id, happened, settled_by, settled_at), settled_at
    from stored.settlements
    union all
    select file_id, standing, hash(id), completed_at from stored.outcomes
    union all
    select file_id, standing, hash(outcome_id, decision, reviewed_at), reviewed_at
    from stored.reviews
    union all
    select file_id, standing, if(id is null, hash(file_id, row), hash(id)), null
    from stored.model_executions
    union all
    select file_id, standing, hash(run_id), coalesce(started_at, ended_at) from stored.runs
    union all
    select file_id, standing, hash(reference, status, occurred_at), occurred_at from stored.effects
    union all
    select file_id, standing, hash(trace_id, span_id), started_at from stored.spans
    union all
    select file_id, standing, hash(event_id, hash), timestamp from stored.audit_events
    union all
    select file_id, null, hash(file_id, row), null from stored.bad_rows
    anti join stored.outcomes using (file_id, row)
),

paged_kinds as (
    select file_id from stored.files
    qualify bool_or(row_count < declared_total) over (partition by kind)
)

select file_id, record, date_diff('month', date '1970-01-01', local_day(moment)) as month
from held
semi join paged_kinds using (file_id)
where standing is distinct from 'merged'
