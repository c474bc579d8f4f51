-- The rows that only the signed listing, or only the recomputed one, holds.

with signed as (
    select {columns} from read_csv($signed, {options})
    where not list_contains($left_out::varchar[], coalesce({code}, ''))
),

recomputed as (
    select {columns} from read_csv($recomputed, {options})
    where not list_contains($left_out::varchar[], coalesce({code}, ''))
),

differing as (
    select 'signed' as side, * from (
        select * from signed
        except all
        select * from recomputed
    )
    union all
    select 'recomputed', * from (
        select * from recomputed
        except all
        select * from signed
    )
)

select count(*) over () as total, *
from differing
order by {columns}, side desc
limit 4;
