-- The ids that several events have, in any chains. A changed event makes no claim to its id.
-- grain: an event id
-- build: table

with unknown_chains as (
    select chain
    from chain_events
    where chain in (select chain from chain_events where content = 'unmatched')
    group by chain
    having not bool_or(content = 'ok') and getvariable('recipe') is null
)

select event_id
from chain_events
where
    hash(event_id) in (select hash(event_id) from chain_events group by all having count(*) > 1)
    and content not in ('content_changed', 'duplicate_key')
    and (content != 'unmatched' or chain is null or chain in (select chain from unknown_chains))
group by event_id
having count(*) > 1
