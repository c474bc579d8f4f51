-- Every action in coverage's total, with the recorded status beside the derived one.
-- grain: an action of the period
-- order: timestamp, trace_id
-- needs: traces
-- signed: no
--   recorded_status: The status as exported. Nothing changes it.
--   current_outcome: `contradicted`, else the resolutions' status, else the recorded status.
--   minutes_to_confirmation: From the trace to its first confirming resolution.
--   is_evidenced: The trace itself names an observed effect.
--   is_confirmed: Counts in `confirmed`.
--   is_unevidenced_success: Counts in `unevidenced_success`.
--   is_backlog: Counts in `backlog`.
--   is_closed: Counts in `closed_without_confirmation`.
--   is_resolved: Counts in `resolved`.
--   is_contradicted: Counts in `contradicted`.
--   is_overturned: Counts in `overturned`.
--   is_confirmed_failed: Counts in `confirmed_failed`.
--   file: The export that the record came from.
--   row: Its line in JSON Lines, its row in a sheet, or its place in a list, from 1.

select
    trace_id,
    agent_id,
    timestamp,
    status as recorded_status,
    current_outcome,
    basis,
    acknowledgement_id,
    effect_ref,
    minutes(micros_to_confirmation) as minutes_to_confirmation,
    environment,
    model_name,
    is_evidenced,
    is_confirmed,
    is_unevidenced_success,
    is_backlog,
    is_closed,
    is_resolved,
    is_contradicted,
    is_overturned,
    is_confirmed_failed,
    file,
    row
from trace_states
where is_action and in_period(timestamp)
