-- Each step that a trust score took in the period.
-- grain: a success or a failure
-- order: agent_id, stepped_at, outcome_id
-- needs: outcomes or listed_scores
--   stepped_at: When the outcome was reviewed, else when it was completed.
--   step: What it adds to the score.
--   score: The trust score afterwards.

select agent_id, stepped_at, outcome_id, current_status, step, score, file, row
from trust_scores_after
where in_period(counted_at)
