-- The cases that the previous report did not list. With no previous report, all of them.
-- grain: a finding and a record
-- build: table

select code, record_id, agent_id, detail from findings
except all
select code, record_id, agent_id, detail from listed_findings
