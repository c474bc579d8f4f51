-- The UUIDs that records may use in place of an agent's id. Each is that of one environment.
-- grain: a UUID
-- build: table

select
    id as alias,
    min(agent_id) as known_as,
    if(count(distinct environment) = 1, min(environment), null) as environment
from agents
where id is not null
group by id
