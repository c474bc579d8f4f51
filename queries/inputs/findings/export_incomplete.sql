-- An API page announces more records than the exports hold.
-- severity: high
-- remedy: Download the remaining pages, and make the report again.

with announced as (
    select
        kind, stretch, reading, min(total) as lowest, max(total) as highest,
        sum(row_count) as rows_seen
    from page_readings
    group by all
),

held as (
    select kind, stretch, reading, count(distinct record) as records
    from page_readings
    inner join filed_records using (file_id)
    group by all
),

-- In a listing that grows, pages repeat records. They reached its end if their rows add up.
complete as (
    select kind, stretch
    from announced
    inner join held using (kind, stretch, reading)
    where records >= lowest and rows_seen >= highest and (reading = 'own' or records <= highest)
),

nearby as (
    select
        stretches.kind,
        stretches.stretch,
        bool_or(api_pages.stretch is not null) as is_own,
        bool_or(files.declared_total is null) as is_loose,
        bool_or(api_pages.stretch is null) as is_elsewhere
    from page_stretches as stretches
    anti join complete using (kind, stretch)
    inner join stored.files on stretches.kind = files.kind
    inner join filed_records on files.file_id = filed_records.file_id
    left join api_pages on files.file_id = api_pages.file_id
    where
        coalesce(
            api_pages.stretch = stretches.stretch,
            filed_records.month between stretches.first_month and stretches.last_month,
            stretches.is_undated
        )
    group by stretches.kind, stretches.stretch, filed_records.record
),

-- Other exports of the same months fill a gap. One that reaches the total by itself is of another
-- span, unless it has every record of the pages.
counted as (
    select
        kind,
        total,
        file,
        case
            when count_if(is_elsewhere) >= total and bool_and(is_elsewhere) then total
            when count_if(is_loose) < total then count_if(is_own or is_loose)
            else count_if(is_own)
        end::bigint as present
    from nearby
    inner join page_stretches using (kind, stretch)
    group by kind, stretch, total, file
    union all
    -- An empty page is only the one past the end, if another has records of its total.
    select kind, declared_total, min(label), 0
    from stored.files
    group by kind, declared_total
    qualify sum(sum(row_count)) over (partition by declared_total) = 0
)

select
    coalesce(kind, 'records') as record_id,
    null::varchar as agent_id,
    format('{:,} of {:,} records are present', present, total) as detail,
    file,
    null::bigint as row
from counted
where present < total
