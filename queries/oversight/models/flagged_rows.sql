-- Every row that an accepted exception can cover.
-- grain: a row of a listing that needs attention
--   code: The finding's code, if the row is a finding.

select record_id, code from findings
union all
select trace_id as record_id, null as code from queue
union all
select trace_id as record_id, null as code from contradicted
union all
select trace_id as record_id, null as code from overturned
union all
select trace_id as record_id, null as code from confirmed_failed
union all
select trace_id as record_id, null as code from closed_without_confirmation
union all
select trace_id as record_id, null as code from unevidenced_successes
union all
select execution_id as record_id, null as code from needs_settling
union all
select outcome_id as record_id, null as code from review_queue
union all
select event_id as record_id, null as code from chain_breaks
