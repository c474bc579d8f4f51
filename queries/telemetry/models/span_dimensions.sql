-- Each span's dimensions: its own, else those of a span that records the same call, else
-- those of its trace's first span.
-- grain: a span

with stated as (select * from numbered_spans where dimension_values is not null),

of_traces as (
    select
        trace_id,
        arg_min(dimension_values, (span_id != '(trace)', started_at, span_id)) as inherited
    from stated
    where parent_span_id is null or span_id = '(trace)'
    group by trace_id
),

of_repeats as (
    select call_node as node, arg_min(dimension_values, (started_at, span_id)) as repeated
    from repeated_calls
    inner join stated using (node)
    group by call_node
)

select
    trace_id,
    span_id,
    json_merge_patch(
        coalesce(inherited, '{}'), coalesce(repeated, '{}'), coalesce(dimension_values, '{}')
    )::varchar as dimension_values
from numbered_spans
left join of_traces using (trace_id)
left join of_repeats using (node)
