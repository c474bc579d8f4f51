-- Spend for each model.
-- grain: a model with a call in the period
-- order: model_name
-- needs: traces or spans
-- report: spend.byModel
--   cost_usd: The sum of the known costs. Null if none is known.
--   calls: Model calls, without those that directly enclose another.
--   without_cost: Calls whose cost is unknown.

select * exclude (agent_id)
from spend_groups
where model_name is not null
