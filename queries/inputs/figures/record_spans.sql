-- The first and last time of each kind's records, in the whole organization, up to as-of.
-- What `read-back` wrote is left out, as it says nothing of how fresh the exports are.
-- grain: a kind of record
-- order: kind
-- build: table
-- report: recordSpans
--   first_at: The time of the earliest record.
--   last_at: The time of the latest record.
--   kind: The kind of record.

with times as (
    select 'traces' as kind, timestamp as moment from traces
    union all
    select 'resolutions', recorded_at
    from known_resolutions
    where origin is null
    union all
    select 'read_back_attempts', attempted_at
    from read_back_attempts
    where origin is null
    union all
    select 'executions', timestamp from executions
    union all
    select 'settlements', settled_at from settlements
    union all
    select 'outcomes', completed_at from outcomes
    union all
    select 'reviews', reviewed_at from reviews
    union all
    select 'effects', occurred_at from effects
    -- if given: spans
    union all
    select 'spans', started_at from spans
    -- end if
)

select kind, min(moment) as first_at, max(moment) as last_at
from times
where is_known(moment)
group by kind
