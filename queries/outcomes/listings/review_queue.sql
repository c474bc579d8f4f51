-- Outcomes that await a person's decision, up to the period's end, oldest first.
-- grain: an outcome
-- order: completed_at, outcome_id
-- needs: outcomes or listed_outcomes
--   is_carried_over: The outcome is from before the period.

select
    id as outcome_id,
    agent_id,
    completed_at,
    not in_period(completed_at) as is_carried_over,
    hours(micros_between(completed_at, getvariable('as_of'))) as age_hours,
    task_type,
    file,
    row,
    status as recorded_status
from outcome_states
where
    is_in_scope
    and completed_at < getvariable('period_end')
    and current_status = 'awaiting_human_review'
