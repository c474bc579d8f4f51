-- Gives each repeated row the key of its record: its identity, else its whole content.

create or replace temp table copies as
with file_order as (
    select file_id, row_number() over (order by name, sha256, file_id) as file_rank
    from stored.files
)

select
    repeats.*,
    file_order.file_rank * 4294967296 + repeats.row as place,
    {identity} as record_key
from repeats
inner join file_order using (file_id);
