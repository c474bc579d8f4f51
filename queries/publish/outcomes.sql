-- Each outcome of the period, with its status at as-of, its cost and its value.
--   recorded_status: The status as exported. Count by `current_status` instead.
--   is_success: Its status at as-of is `success`. Only then is its value earned.
--   is_failure: Its status at as-of is `failure`.
--   is_self_declared: It claims success with no verification method and no review.
--   day: The day on which it was completed, in the period's time zone.

select
    period_outcomes.*,
    period_outcomes.current_status = 'success' as is_success,
    period_outcomes.current_status = 'failure' as is_failure,
    outcome_economics.is_self_declared,
    local_day(period_outcomes.completed_at) as day
from period_outcomes
inner join outcome_economics on period_outcomes.outcome_id = outcome_economics.id
order by period_outcomes.completed_at, period_outcomes.outcome_id
