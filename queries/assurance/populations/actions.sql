-- The actions in coverage's total.

select
    trace_id as id, agent_id, timestamp, recorded_status, current_outcome, basis,
    acknowledgement_id, effect_ref, resolutions, file, row
from actions
left join resolution_notes using (trace_id)
