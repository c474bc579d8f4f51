-- The records that a report should know: those of its period and scope, and what was recorded
-- about them before as-of. `trace_at` is the time of the trace that a record is, or is about.

with trace_times as (
    select trace_id, min(timestamp) as trace_at from period_traces group by trace_id
),

own_executions as (
    select execution_id, file from known_executions where is_in_scope and in_period(timestamp)
),

own_outcomes as (
    select id, file from known_outcomes where is_in_scope and in_period(completed_at)
)

select
    if(is_tool_call, 'spans', 'traces') as kind,
    action_id(trace_id, span_id) as record_key,
    file,
    timestamp as trace_at
from period_traces
-- if given: spans
union all
select 'spans', action_id(trace_id, span_id), file, null
from model_calls
where
    not is_superseded and in_period(timestamp)
    and in_agent_scope(agent_id) and in_environment(environment)
-- end if
union all
select 'resolutions', concat_ws('/', trace_id, resolved_status, basis), file, trace_at
from known_resolutions
inner join trace_times using (trace_id)
union all
select 'read_back_attempts', concat_ws('/', trace_id, answer), file, trace_at
from read_back_attempts
inner join trace_times using (trace_id)
where is_known(attempted_at)
union all
select 'effects', concat_ws('/', reference, status), file, null
from effects
where in_period(occurred_at) and is_known(occurred_at)
union all
select 'executions', execution_id, file, null from own_executions
union all
select 'settlements', concat_ws('/', execution_id, happened), file, null
from settlements
semi join own_executions using (execution_id)
where is_known(settled_at)
union all
select 'outcomes', id, file, null from own_outcomes
union all
select 'reviews', concat_ws('/', outcome_id, decision), file, null
from reviews
where is_known(reviewed_at) and outcome_id in (select own_outcomes.id from own_outcomes)
union all
select 'audit_events', hash, file, null
from audit_events
where
    in_period(timestamp) and is_known(timestamp) and hash is not null
    and timestamp >= coalesce(getvariable('events_from'), timestamp)
