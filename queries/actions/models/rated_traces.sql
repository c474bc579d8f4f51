-- Execlave's own traces at as-of. They decide which telemetry counts, so they cannot be read from
-- `rated_records`, which holds that telemetry too.
-- grain: a span of a trace

select coalesce(agent_aliases.known_as, traces.agent_id) as agent_id, timestamp
from traces
left join agent_aliases on traces.agent_id = agent_aliases.alias
where is_known(timestamp)
