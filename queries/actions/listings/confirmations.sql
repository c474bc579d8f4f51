-- The waits behind the time to confirmation.
-- grain: an unconfirmed action of the period that a resolution confirmed
-- order: timestamp, trace_id, span_id
-- needs: traces or spans
-- signed: no

select
    trace_id, agent_id, timestamp, minutes_to_confirmation, current_outcome, file, row,
    span_id, tool_name
from actions
where minutes_to_confirmation is not null
