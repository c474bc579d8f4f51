-- The model calls in telemetry that were known at as-of, in any period and scope.
-- One that directly encloses another is left out, as it repeats its children's totals.
-- grain: a call
--   cost_usd: The cost, if the span states one.
--   is_superseded: Whether Execlave's traces stand in for it.

with enclosing as (select parent_node as node from span_links where is_model)

select
    trace_id,
    span_id,
    placed_spans.agent_id,
    started_at as timestamp,
    model_name,
    input_tokens,
    output_tokens,
    cost_usd,
    environment,
    organization_id,
    file,
    row,
    traced_spans.node is not null or traced_days.day is not null as is_superseded
from placed_spans
anti join enclosing using (node)
left join traced_spans using (node)
left join traced_days
    on placed_spans.agent_id = traced_days.agent_id and local_day(started_at) = traced_days.day
where role = 'model' and is_known(started_at)
