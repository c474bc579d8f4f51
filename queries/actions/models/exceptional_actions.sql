-- The few actions whose resolutions need a reader's eye, gathered in one pass.
-- grain: an action of the period
-- build: table

with flagged as (
    select
        trace_id, agent_id, timestamp, status as recorded_status, current_outcome,
        acknowledgement_id, effect_ref, is_closed, is_contradicted, is_overturned,
        is_confirmed_failed, file, row, span_id, tool_name, span_no,
        summary_id in (select rowid from resolution_summary where resolution_count > 1)
            as has_several_resolutions
    from with_states('notable_traces')
    where
        in_period(timestamp)
        and is_resolved
        and (is_contradicted or is_overturned or is_confirmed_failed or is_closed)
),

paired as (
    select flagged.*, observed_at, recorded_at, resolved_status, basis
    from flagged
    inner join all_resolutions using (trace_id, span_no)
)

-- Lists are slow to gather, and most actions have one resolution.
select
    * exclude (observed_at, recorded_at, resolved_status, basis),
    resolved_status as latest_status,
    resolution_note(observed_at, resolved_status, basis) as resolutions
from paired
where not has_several_resolutions
union all
select
    * exclude (observed_at, recorded_at, resolved_status, basis),
    arg_max(
        resolved_status,
        (observed_at, recorded_at, list_position(['success', 'timeout', 'error'], resolved_status))
    ),
    resolution_line(observed_at, resolved_status, basis)
from paired
where has_several_resolutions
group by all
