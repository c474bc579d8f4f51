-- Every unresolved action up to the period's end, with its age, escalation and read-back schedule.
-- grain: an action
-- build: table
--   is_exported: The exports hold it. Otherwise it comes from the previous report.

with attempts as (
    select
        trace_id,
        span_no,
        count(*) as attempt_count,
        max(attempted_at) as last_attempted_at,
        arg_max(answer, (attempted_at, answer)) as last_answer
    from known_attempts
    group by trace_id, span_no
),

backlog as (
    select
        trace_id, span_no, span_id, tool_name, agent_id, agent_environment, organization_id,
        timestamp, basis, acknowledgement_id, effect_ref, has_identifier, file, row, is_tool_call,
        coalesce(attempts.attempt_count, 0) as attempt_count,
        attempts.last_attempted_at,
        attempts.last_answer,
        if(
            list_bool_or(list_transform(
                violations,
                lambda v: replace(v['enforcement_mode'], '_', '') = 'requireapproval'
                or replace(v['failure_mode'], '_', '') = 'failclosed'
            )),
            'incident', 'webhook'
        ) as escalation_when_aged
    from with_states('notable_traces')
    left join attempts using (trace_id, span_no)
    where is_backlog
    union all by name
    select * from carried_backlog
),

windowed as (
    select
        backlog.*,
        coalesce(
            environment_profiles.window_hours,
            if(environment_profiles.agent_id is null, backlog.listed_window_hours, null),
            setting('/organization/confirmation_window_hours')::integer
        )::double as window_hours
    from backlog
    left join environment_profiles using (agent_id, agent_environment)
)

select
    trace_id,
    agent_id,
    timestamp,
    basis,
    acknowledgement_id,
    effect_ref,
    organization_id,
    has_identifier,
    window_hours,
    attempt_count,
    last_attempted_at,
    last_answer,
    file,
    row,
    not in_period(timestamp) as is_carried_over,
    (window_hours * 3600000000)::bigint as window_micros,
    micros_between(timestamp, getvariable('as_of')) as age_micros,
    coalesce(basis, 'none') = 'none' or age_micros > window_micros as is_aged,
    if(is_aged, escalation_when_aged, null) as escalation,
    -- Five minutes after the trace; then 5, 10, 20... after each attempt, up to a quarter window.
    coalesce(
        later_by(
            last_attempted_at, least(150000000 << least(attempt_count, 20), window_micros // 4)
        ),
        later_by(timestamp, 300000000)
    ) as scheduled_at,
    if(
        has_identifier and not is_aged,
        least(scheduled_at, later_by(timestamp, window_micros)),
        null
    ) as next_read_back_at,
    span_no,
    span_id,
    tool_name,
    agent_environment,
    escalation_when_aged,
    coalesce(is_tool_call, false) as is_tool_call,
    listed_window_hours is null as is_exported
from windowed
