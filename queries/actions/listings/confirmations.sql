-- The waits behind the time to confirmation.
-- grain: an unconfirmed action of the period that a resolution confirmed
-- order: timestamp, trace_id
-- needs: traces
-- signed: no

select trace_id, agent_id, timestamp, minutes_to_confirmation, current_outcome, file, row
from actions
where minutes_to_confirmation is not null
