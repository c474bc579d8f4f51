-- The tool calls in telemetry that were known at as-of, in any period and scope.
-- Those that are neither `is_read` nor `is_superseded` are actions.
-- grain: a call, however many spans record it
-- build: table
--   span_id: That of the outermost span that records it.
--   entry: The entry under `[tools]` that applies.
--   is_superseded: Whether Execlave's traces stand in for it.

with members as (
    select node, call_node from repeated_calls
    union all
    select distinct call_node, call_node as outermost from repeated_calls
),

-- Where the spans name the tool differently, an entry wins, and that of an action first.
repeats as (
    select
        call_node as node,
        bool_or(is_error or is_failed_result) as has_failed,
        min_by(receipt, (started_at, span_id)) filter (receipt is not null) as inner_receipt,
        min_by(class_no, (entry is null, is_read, called is null, node != call_node, called))
            as best_class_no,
        bool_or(traced_spans.node is not null) as is_traced
    from members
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
    coalesce(tool.called, placed_spans.span_name) as tool_name,
    environment,
    organization_id,
    micros_between(started_at, ended_at) * 0.001 as duration_ms,
    file,
    row,
    coalesce(tool.is_read, false) as is_read,
    tool.entry is not null as is_classified,
    coalesce(is_traced, false) or traced_spans.node is not null or traced_days.day is not null
        as is_superseded,
    tool.entry
from placed_spans
anti join repeated_calls using (node)
left join repeats using (node)
inner join tool_classes as tool on coalesce(best_class_no, placed_spans.class_no) = tool.class_no
left join traced_spans using (node)
left join traced_days
    on placed_spans.agent_id = traced_days.agent_id and local_day(started_at) = traced_days.day
where placed_spans.class_no is not null and is_known(started_at)
