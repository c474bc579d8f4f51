-- The cases of high severity that no exception in force covers, by its code or by its record.
-- grain: a finding and an agent
-- build: table

with accepted as (
    select id from stated_exceptions where status = 'in_force'
)

select findings.code, findings.agent_id, count(*) as cases
from findings
anti join accepted as by_code on findings.code = by_code.id
anti join accepted as by_record on findings.record_id = by_record.id
where findings.severity = 'high'
group by findings.code, findings.agent_id
