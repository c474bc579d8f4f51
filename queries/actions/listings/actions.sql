-- Every action in coverage's total, with the recorded status beside the derived one.
-- Each name under `[dimensions]` is one more column.
-- grain: an action of the period
-- order: timestamp, trace_id, span_id
-- needs: traces or spans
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
    * exclude (span_no, dimension_values)
    -- if given: dimensions
    , unnest(from_json(dimension_values, getvariable('dimension_types')))  -- noqa: LT04
    -- end if
from period_actions
