-- The breaks that the previous report stated. The program fills it from that report's listing.
-- grain: a break
-- build: table

select null::varchar as chain, null::varchar as event_id, null::varchar as reason
where false
