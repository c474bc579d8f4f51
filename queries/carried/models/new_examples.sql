-- The first few new cases of each finding, for the pages.
-- grain: a finding and a record
-- order: code, place

select
    findings.*,
    row_number() over (
        partition by findings.code
        order by findings.agent_id nulls first, findings.record_id, findings.detail
    ) as place
from findings
semi join new_findings as fresh
    on
        findings.code = fresh.code
        and findings.record_id is not distinct from fresh.record_id
        and findings.agent_id is not distinct from fresh.agent_id
        and findings.detail is not distinct from fresh.detail
qualify place <= 3
