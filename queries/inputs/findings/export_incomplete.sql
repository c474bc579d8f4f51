-- An API page announces more records than the exports hold.
-- severity: high
-- remedy: Download the remaining pages, and make the report again.

with held as (
    select
        kind,
        sum(loaded + rejected) as records,
        sum(if(declared_total is null, 0, row_count)) as in_pages,
        sum(if(declared_total is null, row_count, 0)) as elsewhere
    from stored.files
    group by kind
),

announced as (
    select kind, declared_total, min(label) as file
    from stored.files
    where declared_total is not null
    group by kind, declared_total
),

-- Other exports that reach the total by themselves are of another span, and fill no missing page.
compared as (
    select
        announced.*,
        coalesce(if(elsewhere >= declared_total, least(in_pages, records), records), 0)::bigint
            as present
    from announced
    left join held using (kind)
)

select
    kind as record_id,
    null::varchar as agent_id,
    format('{:,} of {:,} records are present', present, declared_total) as detail,
    file,
    null::bigint as row
from compared
where present < declared_total
