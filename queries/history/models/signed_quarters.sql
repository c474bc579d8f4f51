-- The signed days cut into quarters of an hour, so that a time finds its day by an equal key.
-- grain: a report and a quarter of an hour
-- build: table

select
    report,
    day,
    compared,
    ends_at,
    first_at,
    last_at,
    unnest(range(epoch_us(starts_at) // 900000000, (epoch_us(ends_at) - 1) // 900000000 + 1))
        as quarter
from signed_days
inner join signed_reports using (report)
where is_known(ends_at)
