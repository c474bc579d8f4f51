-- The events with no chain name that are a pin's head, or follow it.

with pinned as (
    select head_hash, min(chain) as chain from pins group by head_hash
)

select id, coalesce(at_pin.chain, after_pin.chain) as pinned_as
from chain_events
left join pinned as at_pin on chain_events.hash = at_pin.head_hash
left join pinned as after_pin on chain_events.previous_hash = after_pin.head_hash
where chain_events.chain is null and pinned_as != ''
