-- Successes that name no observed effect: what `strict` would refuse.
-- grain: an action of the period
-- order: timestamp, trace_id
-- needs: traces

select trace_id, agent_id, timestamp, basis, acknowledgement_id, effect_ref, file, row
from period_traces
where is_unevidenced_success
