-- Each agent's trust score at the start and the end of the period, from all of its history.
-- grain: an agent with an outcome before the period's end
-- order: agent_id
-- needs: outcomes
-- report: trustScores
--   opening: The score at the period's start.
--   closing: The score at the period's end, or at as-of if that is earlier.

with scored as (
    select distinct agent_id
    from known_outcomes
    where is_in_scope and completed_at < getvariable('period_end')
),

ends as (
    select
        agent_id,
        arg_max(score, place) filter (not in_period(stepped_at)) as opening,
        arg_max(score, place) as closing
    from trust_scores_after
    group by agent_id
)

select
    agent_id,
    coalesce(ends.opening, setting('/trust/start')::integer) as opening,
    coalesce(ends.closing, setting('/trust/start')::integer) as closing
from scored
left join ends using (agent_id)
