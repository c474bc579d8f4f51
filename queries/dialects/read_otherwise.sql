-- A tool in the warehouse whose results the settings would now read in another way.

select called
from (
    select distinct coalesce(tool_name, span_name) as called
    from {catalog}.stored.spans
    where coalesce(role, '') not in ('model', 'agent', 'handoff')
)
where ({now}) is distinct from ({earlier})
order by called
limit 1;
