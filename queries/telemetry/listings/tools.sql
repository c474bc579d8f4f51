-- Each tool that telemetry shows in the period, with its counts and how settings class it.
-- grain: a tool
-- order: calls desc, tool_name
-- needs: spans
-- signed: no
--   tool_name: The tool's name, as an entry under `[tools]` must spell it.
--   classed_as: `read`, `action`, or `unclassified` if it has no entry.
--   entry: The name or pattern under `[tools]` that applies.
--   calls: Its calls, each once.
--   actions: Those that count in the total.
--   failed: Calls that failed.
--   with_receipt: Calls whose result held a receipt.
--   superseded: Calls for which Execlave's traces stand in.
--   agents: The agents that called it.

select
    tool_name,
    case when is_read then 'read' when is_classified then 'action' else 'unclassified' end
        as classed_as,
    entry,
    count(*) as calls,
    count(*) filter (is_action) as actions,
    count(*) filter (status = 'error') as failed,
    count(acknowledgement_id) as with_receipt,
    count(*) filter (is_superseded) as superseded,
    array_to_string(sorted_set(agent_id), ', ') as agents
from period_tool_calls
group by tool_name, classed_as, entry
