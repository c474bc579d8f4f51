-- The UUIDs that records may use in place of an agent's id.
-- grain: a UUID
-- build: table

select id as alias, min(agent_id) as known_as
from agents
where id is not null and in_organization(organization_id)
group by id
