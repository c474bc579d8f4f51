-- The first and last time of the records that a period can be about, whatever the as-of and scope.
-- grain: one row

with times as (
    select timestamp as moment from traces
    union all
    select timestamp from executions
    union all
    select completed_at from outcomes
    union all
    select timestamp from audit_events
    -- if given: spans
    union all
    select started_at from spans
    -- end if
)

select min(moment) as first_at, max(moment) as last_at
from times
