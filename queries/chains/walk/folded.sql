-- The events that stand for some before them.

select id, events_before from folded_events
