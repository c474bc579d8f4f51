-- Coverage on each day of the period that has a trace.
-- grain: a day
-- order: day
-- needs: traces or spans
-- report: dailyCoverage
--   day: The day, in the report's time zone.

select day, total, confirmed, evidenced, backlog, coverage_pct, evidenced_pct
from coverage_groups
where is_current and level = 'day'
