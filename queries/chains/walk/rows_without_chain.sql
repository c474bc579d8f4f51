-- Where each event with no chain name stands in its file.

select id::integer as id, file_id, row
from chain_events
where chain is null
