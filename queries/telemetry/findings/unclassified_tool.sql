-- Settings do not say what a tool does, so its calls count as actions.
-- severity: medium
-- needs: spans
-- remedy: Give the tool an entry under [tools]: reads = true if it changes nothing, or else where
-- remedy: its result holds the receipt. `query tools` lists them all.

select
    tool_name as record_id,
    if(min(agent_id) = max(agent_id), min(agent_id), null) as agent_id,
    format('{:,} {}', count(*), if(count(*) = 1, 'call', 'calls')) as detail,
    min_by(file, (timestamp, trace_id, span_id)) as file,
    min_by(row, (timestamp, trace_id, span_id)) as row
from period_tool_calls
where is_action and not is_classified
group by tool_name
