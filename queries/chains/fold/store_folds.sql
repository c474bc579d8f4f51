-- Links each stored event to the stored one before it, and notes what it stands for.

update stored.audit_events as kept
set previous_hash = earlier.hash
from from_walk
inner join stored.audit_events as earlier
    on from_walk.top_file_id = earlier.file_id and from_walk.top_row = earlier.row
where from_walk.events_before > 0 and kept.file_id = from_walk.file_id and kept.row = from_walk.row;

create table memory.main.folds as
select file_id, row, events_before, chains, events, out_of_order
from from_walk
where events > 0 or out_of_order != 0;
