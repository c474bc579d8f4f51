-- What people decided about the period's outcomes, and what still awaits them.
-- grain: one row
-- needs: outcomes or listed_outcomes
-- report: humanReview
--   approved: Outcomes whose earliest review approved them.
--   rejected: Outcomes whose earliest review rejected them.
--   without_method: Outcomes that name no verification method.
--   waiting: The period's outcomes that await review.
--   carried_over: Earlier outcomes that await review.
--   oldest_hours: The age of the oldest outcome that awaits review.

with decided as (
    select
        count(*) filter (review_decision = 'approved') as approved,
        count(*) filter (review_decision = 'rejected') as rejected,
        count(*) filter (verification_method is null) as without_method
    from outcome_states
    where is_in_scope and in_period(completed_at)
),

queued as (
    select
        count(*) filter (not is_carried_over) as waiting,
        count(*) filter (is_carried_over) as carried_over,
        max(age_hours) as oldest_hours
    from review_queue
)

select * from decided cross join queued
