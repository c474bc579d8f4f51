-- Stores what following the links found. Names and reasons come as numbers, from 0.

insert into walked_events
with names as (
    select key::integer as name, value ->> '$' as chain from json_each($names)
)

select id, names.chain, place, list_extract($reasons, reason + 1) as reason
from from_walk
left join names using (name)
