-- Notes how many events of each file a bare check did not store.

create table memory.main.folded_files as
select file_id, events from from_walk
