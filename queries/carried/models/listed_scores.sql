-- The trust scores with which the previous report closed.
-- grain: an agent
-- build: given
-- otherwise: empty

create temp table listed_scores (
    agent_id varchar,
    closing integer
)
