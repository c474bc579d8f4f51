-- Successes that name no observed effect: what `strict` would refuse.
-- grain: an action of the period
-- order: timestamp, trace_id, span_id
-- needs: traces or spans

select
    trace_id, agent_id, timestamp, basis, acknowledgement_id, effect_ref, file, row,
    span_id, tool_name
from rated_records
where is_unevidenced_success and is_in_scope and in_period(timestamp)
