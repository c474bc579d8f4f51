-- Of the names in settings, those that only records outside the organization have.

select name
from (
    select unnest([agent_id, agent_uuid, subject_id, own_id, reference]) as name, home from homes
)
where name in (select unnest($names::varchar[]))
group by name
having not bool_or(home is not distinct from getvariable('organization'))
