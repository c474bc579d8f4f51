-- What each chain holds, and what could not be checked in it.
-- grain: a chain
-- build: table

select
    chain,
    count(*) as event_count,
    max(timestamp) as last_at,
    bool_or(previous_hash is null) as has_genesis,
    bool_or(closes_run) as is_closed,
    bool_or(content = 'payload_missing') as lacks_payload,
    bool_or(content = 'unsafe_integer') as has_unsafe_integer,
    bool_or(content = 'unmatched') and not bool_or(content = 'ok')
    and getvariable('recipe') is null as is_unknown,
    -- An event that matched names its recipe, and any other names the first that was tried.
    if(is_unknown, 'unknown', coalesce(min(recipe) filter (content = 'ok'), min(recipe))) as recipe
from placed_events
group by chain
