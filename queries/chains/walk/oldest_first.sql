-- Some events, in the order that decides where links leave it open.

select
    id::integer as id,
    dense_rank() over (order by chain) as chain_number,
    chain is null as lacks_chain,
    if(chain is null, event_id, '') as own_name,
    previous_hash is null as is_genesis
from chain_events
semi join from_walk using (id)
inner join stored.files using (file_id)
order by sequence, timestamp, files.label, row, id
