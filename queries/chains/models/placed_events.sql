-- Each event in its chain, with its place there and its first fault.
-- grain: an event

select
    chain_events.* replace (coalesce(walked_events.chain, chain_events.chain) as chain),
    walked_events.place,
    walked_events.reason
from chain_events
left join walked_events using (id)
