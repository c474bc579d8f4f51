-- Each agent's trust score at the start and the end of the period, from where the previous report
-- closed, else from all of its history.
-- grain: an agent with an outcome before the period's end
-- order: agent_id
-- needs: outcomes or listed_scores
-- report: trustScores
--   opening: The score at the period's start.
--   closing: The score at the period's end, or at as-of if that is earlier.

with scored as (
    select agent_id
    from known_outcomes
    where is_in_scope and completed_at < getvariable('period_end')
    union
    select agent_id from listed_scores where in_agent_scope(agent_id)
),

ends as (
    select
        agent_id,
        arg_max(score, place) filter (not in_period(counted_at)) as opening,
        arg_max(score, place) as closing
    from trust_scores_after
    group by agent_id
)

select
    agent_id,
    coalesce(ends.opening, listed_scores.closing, setting('/trust/start')::integer) as opening,
    coalesce(ends.closing, listed_scores.closing, setting('/trust/start')::integer) as closing
from scored
left join ends using (agent_id)
left join listed_scores using (agent_id)
