-- Unconfirmed actions that were later seen to have failed.
-- grain: an action of the period
-- order: timestamp, trace_id, span_id
-- needs: traces or spans

select
    trace_id, agent_id, timestamp, recorded_status, current_outcome, latest_status, resolutions,
    acknowledgement_id, effect_ref, file, row, span_id, tool_name
from exceptional_actions
where is_confirmed_failed
