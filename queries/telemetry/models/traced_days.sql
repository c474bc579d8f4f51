-- The days on which an agent has Execlave traces, which then stand in for its telemetry. They
-- cannot be read from `rated_records`, which holds that telemetry too.
-- grain: an agent and a day
-- build: table

select distinct
    coalesce(agent_aliases.known_as, traces.agent_id) as agent_id,
    local_day(timestamp) as day
from traces
left join agent_aliases on traces.agent_id = agent_aliases.alias
where is_known(timestamp) and exists (select 1 from spans)
