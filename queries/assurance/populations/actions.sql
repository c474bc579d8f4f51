-- The actions in coverage's total.

select
    action_id(trace_id, span_id) as id, agent_id, timestamp, recorded_status, current_outcome,
    basis, acknowledgement_id, effect_ref, resolutions, file, row
from period_actions
left join resolution_notes using (trace_id, span_no)
