-- The tool calls in telemetry that were known at as-of, in any period and scope.
-- Those that are neither `is_read` nor `is_superseded` are actions.
-- grain: a call, however many spans record it
-- build: table
--   span_id: That of the outermost span that records it.
--   entry: The entry under `[tools]` that applies.
--   is_superseded: Whether Execlave's traces stand in for it.

with repeats as (
    select
        call_node as node,
        bool_or(is_error or is_failed_result) as has_failed,
        min_by(receipt, (started_at, span_id)) filter (receipt is not null) as inner_receipt,
        min_by(class_no, (entry is null, called is null, started_at, span_id)) as inner_class_no,
        bool_or(traced_spans.node is not null) as is_traced
    from repeated_calls
    inner join numbered_spans using (node)
    inner join span_links using (node)
    inner join tool_classes using (class_no)
    left join traced_spans using (node)
    group by call_node
)

select
    trace_id,
    span_id,
    placed_spans.agent_id,
    started_at as timestamp,
    if(is_error or is_failed_result or has_failed, 'error', 'effect_unconfirmed') as status,
    coalesce(receipt, inner_receipt) as acknowledgement_id,
    coalesce(
        case when own.entry is null and inside.entry is not null then inside.called end,
        own.called,
        inside.called,
        placed_spans.span_name
    ) as tool_name,
    environment,
    organization_id,
    micros_between(started_at, ended_at) * 0.001 as duration_ms,
    file,
    row,
    coalesce(own.is_read, inside.is_read, false) as is_read,
    coalesce(own.entry, inside.entry) is not null as is_classified,
    coalesce(is_traced, false) or traced_spans.node is not null or traced_days.day is not null
        as is_superseded,
    coalesce(own.entry, inside.entry) as entry
from placed_spans
inner join tool_classes as own using (class_no)
anti join repeated_calls using (node)
left join repeats using (node)
left join tool_classes as inside on repeats.inner_class_no = inside.class_no
left join traced_spans using (node)
left join traced_days
    on placed_spans.agent_id = traced_days.agent_id and local_day(started_at) = traced_days.day
where is_known(started_at)
