-- The outcomes that were undecided at the end of the previous report's period.
-- grain: an outcome
-- build: given
-- otherwise: empty

create temp table listed_outcomes (
    outcome_id varchar,
    agent_id varchar,
    completed_at timestamptz,
    task_type varchar,
    recorded_status varchar,
    review_decision varchar,
    decided_at timestamptz,
    file varchar,
    row bigint
)
