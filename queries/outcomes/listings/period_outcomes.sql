-- Every outcome of the period, with its status at as-of, its cost and its value.
-- grain: an outcome
-- order: completed_at, outcome_id
-- needs: outcomes
--   current_status: The status at as-of, after reviews and the rule against self-declared success.
--   review_decision: The earliest review's decision.
--   decided_at: When that review was made.
--   cost_usd: Its own cost, else its share of what is left of its run's cost.
--   value_usd: Its estimated value in USD, whether or not it succeeded.

select
    id as outcome_id,
    agent_id,
    completed_at,
    status as recorded_status,
    current_status,
    verification_method,
    review_decision,
    decided_at,
    task_type,
    model_name,
    run_id,
    dollars(cost_attos, 1) as cost_usd,
    dollars(value_attos, 1) as value_usd,
    file,
    row
from outcome_economics
