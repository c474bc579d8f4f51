-- Every row that an accepted exception can cover.
-- grain: a row of a listing that needs attention
--   code: The finding's code, if the row is a finding.

select record_id, code from findings
union all by name
select trace_id as record_id from queue
union all by name
select trace_id as record_id from contradicted
union all by name
select trace_id as record_id from overturned
union all by name
select trace_id as record_id from confirmed_failed
union all by name
select trace_id as record_id from closed_without_confirmation
union all by name
select trace_id as record_id from unevidenced_successes
union all by name
select execution_id as record_id from needs_settling
union all by name
select outcome_id as record_id from review_queue
union all by name
select event_id as record_id from chain_breaks
