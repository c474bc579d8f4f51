-- The agents that each system can vouch for. With no settings, those of which it knows any action.
-- grain: a system and an agent
-- build: table

with listed as (
    select system_name, unnest(agent_ids) as agent_id from systems
    union
    select system_name, agent_id
    from claim_matches
    inner join systems using (system_name)
    inner join known_traces using (trace_id)
    where agent_ids is null
)

-- As instants, because finding each action's local day is slow.
select distinct
    system_name,
    coalesce(known_as, agent_id) as agent_id,
    coalesce(timezone(getvariable('time_zone')::varchar, first_day::timestamp), '-infinity')
        as covered_from,
    coalesce(timezone(getvariable('time_zone')::varchar, (last_day + 1)::timestamp), 'infinity')
        as covered_until
from listed
inner join systems using (system_name)
left join agent_aliases on listed.agent_id = agent_aliases.alias
-- A system whose file is missing must not make every claim look false.
semi join effect_meanings using (system_name)
