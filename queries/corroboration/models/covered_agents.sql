-- The agents that each system can vouch for. With no settings, those of which it knows any action.
-- grain: a system and an agent
-- build: table

with listed as (
    select system_name, agent_id from listed_agents
    union
    select system_name, agent_id
    from claim_matches
    inner join systems using (system_name)
    inner join claimants using (trace_id, span_no)
    where agent_ids is null
)

select
    system_name,
    agent_id,
    coalesce(first_day, '-infinity') as first_day,
    coalesce(last_day, 'infinity') as last_day
from listed
inner join systems using (system_name)
-- A system whose file is missing must not make every claim look false.
semi join effect_meanings using (system_name)
