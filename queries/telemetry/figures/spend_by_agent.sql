-- Spend for each agent.
-- grain: an agent with a call in the period
-- order: agent_id
-- needs: traces or spans
-- report: spend.byAgent
--   cost_usd: The sum of the known costs. Null if none is known.
--   calls: Model calls, without those that directly enclose another.
--   without_cost: Calls whose cost is unknown.

select * exclude (model_name)
from spend_groups
where agent_id is not null
