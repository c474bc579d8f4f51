-- The events that are at fault wherever they stand.

select
    id,
    if(content_break is null, 0, list_position($reasons, content_break) - 1)::tinyint as reason,
    shares_id
from events_to_walk
where content_break is not null or shares_id
