-- The first rows that only the signed listing, or only the recomputed one, holds.
-- In the listing of findings, those of each code.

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

select count(*) over (partition by {code}) as total, {code} as finding, *
from differing
qualify row_number() over (partition by {code} order by {columns}, side desc) <= 4
order by {columns}, side desc;
