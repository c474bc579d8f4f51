-- For each unsigned file, the period's records that the report lacks or has otherwise. `late_day`
-- is set where a later report owns up to them.

with own as (select * from ({records})),  -- noqa: PRS

held as (
    select *, local_day(trace_at)::varchar as day
    from read_parquet($held)
    where list_contains($others::varchar[], sha256)
)

select
    held.sha256,
    held.kind,
    if(list_contains($late_days::varchar[], held.day), held.day, null) as late_day,
    count(distinct held.record_key) as records
from held
left join own on held.kind = own.kind and held.record_key = own.record_key
where held.is_disputed = (own.record_key is not null)
group by all
order by all
