-- The first few cases of each finding, for the pages. Nothing that was not supplied is left out.
-- grain: a finding and a record
-- order: code desc, place
--   is_last_of_many: The finding has more cases after this one, which are left out.

select
    *,
    row_number() over (
        partition by code order by agent_id nulls first, record_id, detail, file, row
    ) as place,
    code != 'not_supplied' and place = 4 and count(*) over (partition by code) > 4
        as is_last_of_many
from findings
qualify place <= 4 or code = 'not_supplied'
