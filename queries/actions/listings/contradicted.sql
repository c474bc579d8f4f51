-- Actions whose resolutions disagree.
-- grain: an action of the period
-- order: timestamp, trace_id, span_id
-- needs: traces or spans
--   latest_status: The status of the resolution that was observed last.
--   resolutions: When each resolution was observed, its status and its basis.

select
    trace_id, agent_id, timestamp, recorded_status, current_outcome, latest_status, resolutions,
    acknowledgement_id, effect_ref, file, row, span_id, tool_name
from exceptional_actions
where is_contradicted
