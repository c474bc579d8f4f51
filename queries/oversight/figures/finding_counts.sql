-- How often each finding occurs, the gravest first.
-- grain: a finding that occurs
-- order: list_position(['high', 'medium', 'low'], severity), code
-- report: findings
--   count: Rows of `findings` with the code.
--   new: Those that the previous report did not list. With no previous report, all.
--   own: It is the signer's own check. Only when the settings have checks.
--   title: An own check's title. Only when the settings have checks.

with counts as (
    select code, severity, count(*) as count from findings group by code, severity
),

fresh as (
    select code, count(*) as cases from new_findings group by code
)

select
    counts.*,
    -- if given: checks
    setting('/checks/' || counts.code) is not null as own,
    setting('/checks/' || counts.code || '/title') as title,
    -- end if
    coalesce(fresh.cases, 0) as new  -- noqa: RF04
from counts
left join fresh using (code)
