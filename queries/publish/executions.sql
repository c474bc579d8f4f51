-- Each execution of the period, with its earliest settlement.
--   recorded_status: The status as exported. A settlement does not change it.
--   is_unknown: It was sent, and got no reliable answer.
--   is_settled: It was unknown, and somebody has settled it.
--   day: Its day, in the period's time zone.

select
    * exclude (settled_by),
    recorded_status = 'unknown' as is_unknown,
    is_unknown and not needs_settling as is_settled,
    local_day(timestamp) as day
from period_executions
order by timestamp, execution_id
