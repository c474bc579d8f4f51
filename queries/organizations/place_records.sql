-- Gives each row its `home`: the organization that it names, else the only one of its agent, its
-- subject, its run, or the actions that claim it. A row that is left with none is unplaced.

create temp table homes as
with every_row as (
    select
        'traces' as kind, rowid as row_id, file_id, standing, organization_id, agent_id,
        'trace' as topic, trace_id as subject_id, effect_ref, acknowledgement_id
    from stored.traces
    union all by name
    select
        'resolutions' as kind, rowid as row_id, file_id, standing, organization_id, id as own_id,
        'trace' as topic, trace_id as subject_id, effect_ref, acknowledgement_id
    from stored.resolutions
    union all by name
    select
        'read_back_attempts' as kind, rowid as row_id, file_id, standing, organization_id,
        'trace' as topic, trace_id as subject_id
    from stored.read_back_attempts
    union all by name
    select
        'agents' as kind, rowid as row_id, file_id, standing, organization_id, agent_id,
        id as agent_uuid
    from stored.agents
    union all by name
    select
        'executions' as kind, rowid as row_id, file_id, standing, organization_id, agent_id,
        'execution' as topic, execution_id as subject_id
    from stored.executions
    union all by name
    select
        'settlements' as kind, rowid as row_id, file_id, standing, organization_id,
        'execution' as topic, execution_id as subject_id
    from stored.settlements
    union all by name
    select
        'outcomes' as kind, rowid as row_id, file_id, standing, organization_id, agent_id, run_id,
        'outcome' as topic, id as subject_id
    from stored.outcomes
    union all by name
    select
        'reviews' as kind, rowid as row_id, file_id, standing, organization_id,
        'outcome' as topic, outcome_id as subject_id
    from stored.reviews
    union all by name
    select
        'model_executions' as kind, rowid as row_id, file_id, standing, organization_id, agent_id,
        run_id
    from stored.model_executions
    union all by name
    select 'runs' as kind, rowid as row_id, file_id, standing, organization_id, agent_id, run_id
    from stored.runs
    union all by name
    select 'effects' as kind, rowid as row_id, file_id, standing, organization_id, reference
    from stored.effects
    union all by name
    select
        'spans' as kind, rowid as row_id, file_id, standing, organization_id,
        if(
            count(agent_name) over (partition by trace_id) > 0,
            agent_name, coalesce(service, trace_name)
        ) as agent_id,
        'trace' as topic, trace_id as subject_id, receipt as acknowledgement_id
    from stored.spans
)

select * exclude (organization_id), organization_id as home
from every_row
where standing is distinct from 'merged';

create temp macro only_one(home) as if(min(home) = max(home), min(home), null);

create temp view agent_homes as
select agent_id, only_one(home) as home
from (select unnest([agent_id, agent_uuid]) as agent_id, home from homes)
group by agent_id;

create temp view subject_homes as
select topic, subject_id, only_one(home) as home from homes group by topic, subject_id;

create temp view run_homes as
select run_id, only_one(home) as home from homes group by run_id;

-- A span belongs with the rest of its trace, whoever else has an agent of that name.
update homes set home = found.home
from subject_homes as found
where
    homes.home is null and homes.kind = 'spans'
    and homes.topic = found.topic and homes.subject_id = found.subject_id;

-- An agent's record goes next, as it ties the agent's two names together.
update homes set home = found.home
from agent_homes as found
where homes.home is null and homes.agent_uuid = found.agent_id;

update homes set home = found.home
from agent_homes as found
where homes.home is null and homes.kind = 'agents' and homes.agent_id = found.agent_id;

update homes set home = found.home
from agent_homes as found
where homes.home is null and homes.agent_id = found.agent_id;

update homes set home = found.home
from run_homes as found
where homes.home is null and homes.run_id = found.run_id;

update homes set home = found.home
from subject_homes as found
where homes.home is null and homes.topic = found.topic and homes.subject_id = found.subject_id;

update homes set home = found.home
from (
    select reference, only_one(home) as home
    from (select unnest([effect_ref, acknowledgement_id]) as reference, home from homes)
    group by reference
) as found
where homes.home is null and homes.reference = found.reference;
