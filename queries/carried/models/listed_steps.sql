-- The outcomes that moved a trust score in the previous report.
-- grain: an outcome
-- build: given
-- otherwise: empty

create temp table listed_steps (
    outcome_id varchar
)
