-- What later observations made of the period's actions.
-- grain: one row
-- needs: traces or spans
-- report: derivedOutcomes
--   resolved: Actions with any resolution.
--   contradicted: Actions whose resolutions disagree.
--   overturned: Actions with a conclusive record that were resolved to another status.
--   confirmed_failed: Unconfirmed actions that were later seen to have failed.
--   closed_without_confirmation: Unconfirmed actions closed with nobody seeing the effect.

select resolved, contradicted, overturned, confirmed_failed, closed_without_confirmation
from coverage_groups
where is_current and level = 'all'
