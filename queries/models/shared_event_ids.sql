-- The ids that several events have, in any chains. A changed event makes no claim to its id.
-- grain: an event id
-- build: table

select event_id
from chain_events
where
    hash(event_id) in (select hash(event_id) from chain_events group by all having count(*) > 1)
    and content not in ('content_changed', 'duplicate_key')
group by event_id
having count(*) > 1
