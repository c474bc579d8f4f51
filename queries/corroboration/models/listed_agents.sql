-- The agents that settings give to each system, under the names that the report uses.
-- grain: a system and an agent

select distinct system_name, coalesce(known_as, agent_id) as agent_id, has_batches
from (select system_name, unnest(agent_ids) as agent_id, has_batches from systems) as listed
left join agent_aliases on listed.agent_id = agent_aliases.alias
