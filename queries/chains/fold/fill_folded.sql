-- Gives the session what each stored event stands for.

insert into folded_events
select kept.rowid as id, events_before, chains, events, out_of_order
from memory.main.folds
inner join stored.audit_events as kept using (file_id, row)
