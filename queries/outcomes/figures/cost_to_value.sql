-- What the period's outcomes cost, and what the verified successes among them were worth.
-- grain: one row
-- needs: outcomes
-- report: costToValue.overall
--   outcomes: Outcomes completed in the period.
--   successes: Those whose status at as-of is `success`.
--   failures: Those whose status at as-of is `failure`.
--   cost_usd: The sum of the known costs.
--   without_cost: Outcomes whose cost is unknown.
--   cost_per_success_usd: The mean known cost of a success.
--   cost_per_failure_usd: The mean known cost of a failure.
--   value_usd: The sum of the known values of successes.
--   value_to_cost_ratio: The known values of successes with a known cost, over `cost_usd`.
--   without_value: Successes whose value is unknown.
--   unconverted_values: Successes whose value is in a currency that has no rate in settings.

select * exclude (agent_id, model_name, task_type)
from cost_groups
where coalesce(agent_id, model_name, task_type) is null
