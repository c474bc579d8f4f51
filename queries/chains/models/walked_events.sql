-- The place and first fault of each event. The program fills it by following the links.
-- grain: an event
-- build: given
--   chain: The chain's name, where the event's recipe has no field for it.

create temp table walked_events (id bigint, chain varchar, place bigint, reason varchar)
