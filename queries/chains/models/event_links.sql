-- Each event with the event of its chain that it links to. Where a recipe names no chain, the
-- links alone make one.
-- grain: an event, once for each event that has the hash it links to
-- build: table

select
    child.id,
    parent.id as parent_id,
    case
        -- An event with no usable number cannot continue a numbered chain.
        when parent.sequence is not null then coalesce(try(child.sequence - parent.sequence), 0)
        when child.previous_hash is null then child.sequence
    end as sequence_step,
    child.file_id = parent.file_id and child.row < parent.row as is_out_of_order
from chain_events as child
left join chain_events as parent
    on child.previous_hash = parent.hash and child.chain is not distinct from parent.chain
