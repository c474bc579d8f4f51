-- The systems of record in settings. With none, all effects are of one system with no set agents.
-- grain: a system
-- build: table

with declared as (
    select key as system_name, value as given
    from json_each(getvariable('settings') -> 'systems')
)

select
    system_name,
    composed(given ->> 'files') as file_pattern,
    list_transform((given -> 'agents')::varchar[], lambda id: composed(id)) as agent_ids,
    (given ->> 'first_day')::date as first_day,
    (given ->> 'last_day')::date as last_day,
    given -> 'statuses' as statuses,
    coalesce((given ->> 'batches')::boolean, false) as has_batches
from declared
union all
select 'effects', '*', null, null, null, null, false
where (select count(*) from declared) = 0
