-- What became of the period's spans.
-- grain: one row
-- needs: spans
-- build: table
-- report: telemetry
--   spans: The spans that began in the period.
--   tool_calls: Tool calls, each once, however many spans record it.
--   actions: Tool calls that count in the total: neither reads nor superseded.
--   failed_calls: The actions among them that failed, which is a known outcome.
--   reads: Calls of tools that settings say change nothing, unless superseded.
--   model_calls: Model calls, without those that directly enclose another.
--   left_out: Spans that record neither a tool call nor a model call.
--   superseded_calls: Tool and model calls for which Execlave's traces stand in.
--   superseded_agents: The agents of those calls.

-- With no agent in scope this is empty from the start, which spares finding each span's agent.
with of_others as (select node from placed_spans where agent_id != getvariable('agent')),

seen as (
    select count(*) as spans, count(*) filter (class_no is null and not is_model) as left_out
    from numbered_spans
    inner join span_links using (node)
    anti join of_others using (node)
    where in_period(started_at) and is_known(started_at) and in_environment(environment)
),

calls as (
    select true as is_tool, agent_id, is_superseded, is_action, status from period_tool_calls
    union all
    select false, agent_id, is_superseded, false, null
    from model_calls
    where in_period(timestamp) and in_agent_scope(agent_id) and in_environment(environment)
)

select
    (select seen.spans from seen) as spans,
    count(*) filter (is_tool) as tool_calls,
    count(*) filter (is_action) as actions,
    count(*) filter (is_action and status = 'error') as failed_calls,
    count(*) filter (is_tool and not is_action and not is_superseded) as reads,
    count(*) filter (not is_tool) as model_calls,
    (select seen.left_out from seen) as left_out,
    count(*) filter (is_superseded) as superseded_calls,
    coalesce(list_sort(list(distinct agent_id) filter (is_superseded)), []) as superseded_agents
from calls
