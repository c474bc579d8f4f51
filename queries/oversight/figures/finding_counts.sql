-- How often each finding occurs, the gravest first.
-- grain: a finding that occurs
-- order: list_position(['high', 'medium', 'low'], severity), code
-- report: findings
--   count: Rows of `findings` with the code.
--   new: Those that the previous report did not list. With no previous report, all.

with counts as (
    select code, severity, count(*) as count from findings group by code, severity
),

fresh as (
    select code, count(*) as cases from new_findings group by code
)

select counts.*, coalesce(fresh.cases, 0) as new  -- noqa: RF04
from counts
left join fresh using (code)
