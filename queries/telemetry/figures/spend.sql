-- What the period's model calls cost, from telemetry and from Execlave's traces.
-- grain: one row
-- needs: traces or spans
-- report: spend
--   cost_usd: The sum of the known costs. Null if none is known.
--   calls: Model calls, without those that directly enclose another.
--   input_tokens: The tokens that the models read, as far as the calls state them.
--   output_tokens: The tokens that the models wrote, as far as the calls state them.
--   without_cost: Calls whose cost is unknown.
--   from_prices: Calls that state no cost, and were priced by `[prices]` in settings.

select * exclude (agent_id, model_name)
from spend_groups
where coalesce(agent_id, model_name) is null
