-- Covered successes whose effect the system of record has.
-- grain: an action of the period
-- order: timestamp, trace_id, span_id
-- needs: effects
-- signed: no

select
    trace_id, period_traces.agent_id, timestamp, acknowledgement_id, effect_ref, file, row,
    span_id, tool_name
from checked_claims
inner join period_traces using (trace_id, span_no)
where result = 'corroborated'
