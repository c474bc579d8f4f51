-- Each agent's trust score at the end of each day on which it moved.
-- grain: an agent and a day
-- order: agent_id, day
-- needs: outcomes or listed_scores
--   score: The trust score at the end of the day.

select agent_id, local_day(counted_at) as day, arg_max(score, place) as score
from trust_scores_after
where in_period(counted_at)
group by all
