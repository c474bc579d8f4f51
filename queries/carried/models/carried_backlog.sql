-- The carried actions in scope that no resolution has closed, with their attempts old and new.
-- grain: an action

with closed as (
    select trace_id, span_no
    from carried_spans as carried
    inner join all_resolutions as resolution using (trace_id, span_no)
    left join listed_spans on listed_spans.kind = 'resolutions'
    -- The previous report gave such a resolution to another span, which is no longer in sight.
    where (
        carried.span_id is not null
        and resolution.span_id is null
        and resolution.recorded_at <= listed_spans.last_at
        and coalesce(
            resolution.acknowledgement_id != carried.acknowledgement_id,
            resolution.effect_ref != carried.effect_ref
        )
    ) is not true
),

attempts as (
    select
        trace_id,
        span_no,
        count(*) as made,
        max(attempted_at) as made_at,
        arg_max(answer, (attempted_at, answer)) as answer
    from carried_spans as carried
    inner join known_attempts using (trace_id, span_no)
    -- A listing's times are cut to the millisecond.
    where coalesce(attempted_at >= later_by(carried.last_attempted_at, 1000), true)
    group by trace_id, span_no
)

select
    trace_id, span_no, span_id, tool_name, agent_id, timestamp, basis, acknowledgement_id,
    effect_ref, file, row, is_tool_call,
    coalesce(environment, '') as agent_environment,
    coalesce(acknowledgement_id, effect_ref) is not null as has_identifier,
    -- A report of 0.1.0 does not say what a waiting action will be due.
    coalesce(escalation_when_aged, escalation, 'webhook') as escalation_when_aged,
    window_hours as listed_window_hours,
    attempt_count + coalesce(attempts.made, 0) as attempt_count,
    coalesce(attempts.made_at, last_attempted_at) as last_attempted_at,
    coalesce(attempts.answer, last_answer) as last_answer
from carried_spans
left join attempts using (trace_id, span_no)
anti join closed using (trace_id, span_no)
where in_agent_scope(agent_id) and in_environment(environment)
