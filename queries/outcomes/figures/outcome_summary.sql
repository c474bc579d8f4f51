-- The period's outcomes by status at as-of, and by verification method.
-- grain: one row
-- needs: outcomes or listed_outcomes
-- report: outcomes
--   total: Outcomes completed in the period.
--   by_verification_method: Counts by method, without zeros and without outcomes that name none.

select
    count(*) as total,
    coalesce(histogram(current_status), map { }) as by_status,
    coalesce(histogram(verification_method), map { }) as by_verification_method
from outcome_states
where is_in_scope and in_period(completed_at)
