-- The codes that the previous report found, and this one does not.
-- grain: a finding's code
-- order: code

select code from listed_findings
except
select code from findings
