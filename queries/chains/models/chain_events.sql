-- Each audit event once, whatever the period. Its id orders the events of one file.
-- grain: an event

select rowid as id, *
from stored.audit_events
where standing is null
