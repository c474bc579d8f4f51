-- The API pages. One is whole if it holds its total, alone or with the others that announce it.
-- Months may share a total, so any multiple will do. The other pages are put in stretches of
-- overlapping months.
-- grain: an API page with records
-- build: table

with pages as (
    select
        file_id,
        kind,
        label,
        declared_total as total,
        row_count,
        row_count >= declared_total as is_alone,
        bit_xor(distinct record) as content,
        count(month) = 0 as is_undated,
        coalesce(min(month), -1000000) as first_month,
        coalesce(max(month), 1000000) as last_month
    from stored.files
    inner join filed_records using (file_id)
    where declared_total is not null
    group by all
),

by_total as (
    select
        kind,
        total,
        is_alone,
        is_alone or count(distinct record) % total = 0 as is_whole
    from pages
    inner join filed_records using (file_id)
    group by kind, total, is_alone
),

placed as (
    select
        *,
        coalesce(first_month > max(last_month) over (
            partition by kind, is_whole order by first_month, file_id
            rows between unbounded preceding and 1 preceding
        ), true) as opens_stretch
    from pages
    inner join by_total using (kind, total, is_alone)
)

select
    * exclude (content, opens_stretch),
    row_number() over (partition by kind, total, content order by file_id) > 1 as is_copy,
    if(is_whole, null, count_if(opens_stretch) over (
        partition by kind, is_whole order by first_month, file_id
    )) as stretch
from placed
