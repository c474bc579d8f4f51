-- The period's executions by status and code, and what became of the unknown ones.
-- grain: one row
-- needs: executions or listed_executions
-- report: executions
--   total: Executions in the period.
--   by_status: Counts by status, without zeros.
--   by_code: Counts by code, without zeros.
--   unknown: Executions that were sent and got no reliable answer.
--   needs_settling: Unknown executions that nobody has settled.
--   settled_happened: Unknown executions whose earliest settlement says that they happened.
--   settled_did_not_happen: Those whose earliest settlement says that they did not.
--   median_minutes_to_settle: The median time to the earliest settlement.
--   p95_minutes_to_settle: The 95th percentile of that time.
--   carried_over: Unsettled executions from before the period.

with counts as (
    select
        count(*) as total,
        coalesce(histogram(status), map { }) as by_status,
        coalesce(histogram(code), map { }) as by_code,
        count(*) filter (is_unknown) as unknown,
        count(*) filter (needs_settling) as needs_settling,
        count(*) filter (is_unknown and happened) as settled_happened,
        count(*) filter (is_unknown and not happened) as settled_did_not_happen,
        list_sort(list(micros_to_settle) filter (micros_to_settle is not null)) as waits
    from execution_states
    where in_period(timestamp)
)

select
    * exclude (waits),
    percentile_minutes(waits, 50) as median_minutes_to_settle,
    percentile_minutes(waits, 95) as p95_minutes_to_settle,
    (select count(*) from needs_settling where is_carried_over) as carried_over
from counts
