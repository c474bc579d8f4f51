-- Gives each repeated row the key of its record: its identity, else its whole content.

create or replace temp table copies as
with file_order as (
    select file_id, row_number() over (order by name, sha256, file_id) as file_rank
    from stored.files
),

keyed as (
    select
        repeats.*,
        file_order.file_rank * 4294967296 + repeats.row as place,
        {identity} as record_key
    from repeats
    inner join file_order using (file_id)
),

-- Two organizations may each have a record of one id.
shared as (
    select record_key, true as is_shared
    from keyed
    where organization_id is not null
    group by record_key
    having min(organization_id) != max(organization_id)
)

select
    keyed.* replace (
        if(shared.is_shared, concat(record_key, organization_id), record_key) as record_key
    )
from keyed
left join shared using (record_key);
