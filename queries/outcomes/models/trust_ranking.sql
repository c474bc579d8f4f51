-- Agents by closing trust score, lowest first.
-- grain: an agent with a trust score
-- order: place
--   body_index: The agent's index in the `trustScores` list of report.json.

select
    *,
    closing < opening as has_fallen,
    row_number() over (order by closing, opening desc, agent_id) as place,
    row_number() over (order by agent_id) - 1 as body_index
from trust_scores
