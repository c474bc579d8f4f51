-- Every agent that some record names, in any period and scope, by its id and by its UUID.
-- grain: a name
--   is_elsewhere: Its records name only other organizations, or only other environments.

with mentions as (
    select distinct agent_id, organization_id, environment from stored.traces
    union all by name
    select distinct agent_id, organization_id, environment from stored.executions
    union all by name
    select distinct agent_id, organization_id from stored.outcomes
    union all by name
    select distinct agent_id, organization_id from stored.runs
    union all by name
    select distinct agent_id, organization_id from stored.model_executions
    union all by name
    select unnest([agent_id, id]) as agent_id, organization_id, environment from stored.agents
    -- if given: spans
    union all by name
    select distinct agent_id, organization_id, environment from telemetry_calls
    -- end if
)

select
    agent_id,
    coalesce(not bool_or(organization_id = getvariable('organization')), false)
    or coalesce(not bool_or(environment = lower(getvariable('environment'))), false)
        as is_elsewhere
from mentions
where agent_id is not null
group by agent_id
