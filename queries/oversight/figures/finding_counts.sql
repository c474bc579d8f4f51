-- How often each finding occurs, the gravest first.
-- grain: a finding that occurs
-- order: list_position(['high', 'medium', 'low'], severity), code
-- report: findings
--   count: Rows of `findings` with the code.

select code, severity, count(*) as count
from findings
group by code, severity
