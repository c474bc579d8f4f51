-- Every call in telemetry, whether or not it is an action: a sign that its agent was at work.
-- grain: a call to a tool or a model

with calls as (
    select agent_id, timestamp, environment, organization_id from tool_calls
    union all
    select agent_id, timestamp, environment, organization_id from model_calls
)

select calls.* replace (coalesce(agent_aliases.known_as, calls.agent_id) as agent_id)
from calls
left join agent_aliases on calls.agent_id = agent_aliases.alias
