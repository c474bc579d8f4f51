-- How long unconfirmed actions waited for their first confirming resolution.
-- grain: one row
-- needs: traces or spans
-- report: timeToConfirmation
--   count: How many there are.
--   median_minutes_to_confirmation: The median wait, by linear interpolation.
--   p95_minutes_to_confirmation: The 95th percentile of the wait, by linear interpolation.

select confirmations as count, median_minutes_to_confirmation, p95_minutes_to_confirmation
from confirmation_waits
where agent_id is null
