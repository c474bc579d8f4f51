-- The records that only a signed listing, or only the exports, hold: the first, and how many more.

with sides as (
    select concat_ws('/', {key}) as id, 1 as weight from signed_rows where {has} is not null
    union all
    select concat_ws('/', {key}), -1 from {listing} where {has} is not null
),

unmatched as (
    select id, sum(weight) as surplus from sides group by id having surplus != 0
)

select surplus > 0 as is_signed, min(id) as first_id, sum(abs(surplus)) - 1 as others
from unmatched
group by all
order by all
