-- The period's reviewed outcomes, each with the review that decides.

select
    outcome.id,
    outcome.agent_id,
    outcome.completed_at,
    outcome.task_type,
    outcome.verification_method,
    outcome.current_status,
    reviews.decision,
    reviews.reviewed_by,
    reviews.reviewed_at,
    reviews.file,
    reviews.row
from outcome_states as outcome
inner join reviews
    on
        outcome.id = reviews.outcome_id
        and outcome.decided_at = reviews.reviewed_at
        and outcome.review_decision = reviews.decision
where outcome.is_in_scope and in_period(outcome.completed_at)
qualify row_number() over (partition by outcome.id order by reviews.reviewed_by) = 1
