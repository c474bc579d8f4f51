-- Outcomes that were reviewed after the period's end. Their trust steps belong to a later report.
-- grain: an outcome
-- order: completed_at, outcome_id
-- needs: outcomes or listed_outcomes

select
    id as outcome_id,
    agent_id,
    completed_at,
    task_type,
    status as recorded_status,
    review_decision,
    decided_at,
    file,
    row
from outcome_states
where
    is_in_scope
    and completed_at < getvariable('period_end')
    and decided_at >= getvariable('period_end')
