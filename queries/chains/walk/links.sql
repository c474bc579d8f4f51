-- Each link, with -1 for no parent.

select
    id::integer as id,
    coalesce(parent_id, -1)::integer as parent_id,
    coalesce(sequence_step != 1, false) as skips_sequence
from event_links
