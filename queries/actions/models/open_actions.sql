-- Every unresolved action up to the period's end, with its age, escalation and read-back schedule.
-- grain: an action
-- build: table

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
    select * from with_states('notable_traces') where is_backlog
),

windowed as (
    select
        backlog.*,
        coalesce(attempts.attempt_count, 0) as attempt_count,
        attempts.last_attempted_at,
        attempts.last_answer,
        coalesce(
            environment_profiles.window_hours,
            setting('/organization/confirmation_window_hours')::integer
        )::double as window_hours
    from backlog
    left join environment_profiles using (agent_id, agent_environment)
    left join attempts using (trace_id, span_no)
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
    case
        when not is_aged then null
        when list_bool_or(list_transform(
            violations,
            lambda v: replace(v['enforcement_mode'], '_', '') = 'requireapproval'
            or replace(v['failure_mode'], '_', '') = 'failclosed'
        )) then 'incident'
        else 'webhook'
    end as escalation,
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
    agent_environment
from windowed
