-- The period's model calls in telemetry, added up, unless Execlave's traces stand in for them.
-- grain: an agent, a model, and which amounts its calls state
-- needs: spans

select
    agent_id,
    model_name,
    count(*) as calls,
    sum(cost_usd) as stated_usd,
    sum(input_tokens) as input_tokens,
    sum(output_tokens) as output_tokens
from model_calls
where in_period(timestamp) and in_environment(environment) and not is_superseded
group by
    agent_id, model_name,
    cost_usd is null, input_tokens is null, output_tokens is null
