-- The period's reviewed outcomes, each with the review that decides. One that is known only from
-- the outcome's own review status has no time or reviewer, and stands in the outcome's row.

select
    outcome.id,
    outcome.agent_id,
    outcome.completed_at,
    outcome.task_type,
    outcome.verification_method,
    outcome.current_status,
    outcome.review_decision as decision,
    reviews.reviewed_by,
    reviews.reviewed_at,
    coalesce(reviews.file, outcome.file) as file,
    coalesce(reviews.row, outcome.row) as row
from outcome_states as outcome
left join reviews
    on
        outcome.id = reviews.outcome_id
        and outcome.decided_at = reviews.reviewed_at
        and outcome.review_decision = reviews.decision
where outcome.is_reviewed and outcome.is_in_scope and in_period(outcome.completed_at)
qualify row_number() over (partition by outcome.id order by reviews.reviewed_by) = 1
