-- The exceptions that settings accept, and what each covers.
-- grain: an exception
-- order: status, expiry, id
-- build: table
-- needs: exceptions
-- report: exceptions
--   id: A record's id, or a finding's code.
--   owner: Who answers for the exception.
--   reason: Why it is accepted.
--   expiry: The last day on which it holds, in the report's time zone.
--   status: `in_force` or `expired`, at as-of.
--   rows_covered: The rows that it names in the listings that need attention, even if expired.
--   new_cases: For a finding's code, the cases that the previous report did not list.

with named as (
    select unnest([record_id, nullif(code, record_id)]) as id from flagged_rows
)

select
    stated.*,
    count(named.id) as rows_covered,
    (select count(*) from new_findings where new_findings.code = stated.id) as new_cases
from stated_exceptions as stated
left join named on stated.id = named.id
group by stated.id, stated.owner, stated.reason, stated.expiry, stated.status
