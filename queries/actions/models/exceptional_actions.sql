-- The few actions whose resolutions need a reader's eye, gathered in one pass.
-- grain: an action of the period
-- build: table

with flagged as (
    select * exclude (basis, minutes_to_confirmation, environment, model_name)
    from period_actions
    where is_resolved and (is_contradicted or is_overturned or is_confirmed_failed or is_closed)
),

timelines as (
    select
        trace_id,
        span_no,
        arg_max(
            resolved_status,
            (
                observed_at,
                recorded_at,
                list_position(['success', 'timeout', 'error'], resolved_status)
            )
        ) as latest_status,
        resolution_line(observed_at, resolved_status, basis) as resolutions
    from known_resolutions
    semi join flagged using (trace_id, span_no)
    group by trace_id, span_no
)

select *
from flagged
inner join timelines using (trace_id, span_no)
