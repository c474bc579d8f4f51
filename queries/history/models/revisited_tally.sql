-- Those traces, counted. Another format may round a time, so a second is not a difference.
-- grain: a report, a day, a signed count and a file
-- build: table
--   spanless_count: As the report would have counted them: 0.1.0 knew no spans.
--   outside_count: Those well before the day's first signed trace, or after its last.

select
    report,
    day,
    counted_as,
    file,
    count(*) as trace_count,
    if(
        counted_as = 'action',
        count(distinct trace_id) filter (counted_as = 'action'),
        count(*)
    ) as spanless_count,
    bool_or(micros_between(first_at, timestamp) between 0 and 1000000) as has_first,
    bool_or(micros_between(last_at, timestamp) between 0 and 1000000) as has_last,
    count(*) filter (
        greatest(micros_between(timestamp, first_at), micros_between(last_at, timestamp)) > 60000000
    ) as outside_count
from revisited_traces
where counted_as is not null
group by report, day, counted_as, file
