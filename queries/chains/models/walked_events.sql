-- The chain, place and first fault of each event to walk. The program fills it by following links.
-- grain: an event
-- build: table

select
    null::bigint as id, null::varchar as chain, null::bigint as place, null::varchar as reason
where false
