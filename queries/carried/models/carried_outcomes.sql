-- The previous report's undecided outcomes that the exports no longer hold.
-- grain: an outcome

select
    outcome_id as id,
    agent_id,
    completed_at,
    task_type,
    coalesce(recorded_status, 'awaiting_human_review') as status,
    'pending' as human_review_status,
    file,
    row,
    in_agent_scope(agent_id) as is_in_scope
from listed_outcomes
anti join known_outcomes on listed_outcomes.outcome_id = known_outcomes.id
where completed_at < getvariable('period_start')
