-- Each event, with the faults that it has wherever it stands in its chain.
-- grain: an event

-- Where a recipe is only our guess, a mismatch is a break only if other events of the chain match.
with matching as (
    select distinct chain, true as has_match
    from chain_events
    where
        content = 'ok'
        and hash(chain) in (select hash(chain) from chain_events where content = 'unmatched')
)

select
    chain_events.*,
    case
        when content in ('content_changed', 'duplicate_key') then content
        when content = 'unmatched' and (getvariable('recipe') is not null or has_match)
            then 'content_changed'
    end as content_break,
    shared_event_ids.event_id is not null as shares_id
from chain_events
left join matching on chain_events.chain is not distinct from matching.chain
left join shared_event_ids using (event_id)
