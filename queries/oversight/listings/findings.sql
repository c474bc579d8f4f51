-- Every record that a finding is about. Each file in `queries/findings` adds its rows.
-- grain: a finding and a record
-- order: code, record_id, detail, agent_id, file, row
-- build: table
--   code: The finding's code.
--   severity: `high`, `medium` or `low`.
--   record_id: The record, or the part of the data, that the finding is about.
--   detail: What was found.

select code, severity, record_id, agent_id, detail, file, row
from every_finding
-- if given: checks
union all
select code, severity, record_id, agent_id, detail, file, row
from own_findings
-- end if
