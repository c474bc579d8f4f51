-- The breaks that the previous report stated. The program fills it from that report's listing.
-- grain: a break
-- build: given

create temp table stated_breaks (chain varchar, event_id varchar, reason varchar)
