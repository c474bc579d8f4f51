-- What the walk needs of each event. Where links leave the order open, this order decides.

with pinned as (
    select head_hash, min(chain) as chain from pins group by head_hash
)

select
    id,
    parent_id,
    events_to_walk.chain,
    -- A chain with no key is named by its pin, else by its first event.
    if(events_to_walk.chain is null, coalesce(at_pin.chain, after_pin.chain), null) as pinned_as,
    if(events_to_walk.chain is null and parent_id is null, event_id, null) as own_name,
    file_id,
    row,
    previous_hash is null as is_genesis,
    content_break,
    shares_id,
    skips_sequence
from events_to_walk
left join pinned as at_pin on events_to_walk.hash = at_pin.head_hash
left join pinned as after_pin on events_to_walk.previous_hash = after_pin.head_hash
order by events_to_walk.chain, sequence, timestamp, file, row
