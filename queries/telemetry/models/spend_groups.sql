-- Spend overall, by agent and by model. A stated cost wins over the price of the tokens.
-- grain: everything, an agent or a model
-- build: table

with tally as (
    select * from spend_in_traces
    -- if given: spans
    union all
    select * from spend_in_spans
    -- end if
),

-- A missing count leaves the cost unknown, unless its tokens are free, as an embedding's output is.
priced as (
    select
        tally.* replace (coalesce(tally.model_name, 'unknown') as model_name),
        coalesce(
            attos(1) * trunc(stated_usd)::hugeint + attos((stated_usd % 1)::decimal(13, 12)),
            if(
                coalesce(input_tokens, output_tokens) is null,
                null,
                if(input_attos = 0, 0, input_tokens::hugeint * input_attos)
                + if(output_attos = 0, 0, output_tokens::hugeint * output_attos)
            )
        ) as cost_attos
    from tally
    left join spend_prices on tally.model_name = spend_prices.model_name
    where in_agent_scope(agent_id)
)

select
    agent_id,
    model_name,
    dollars(sum(cost_attos), 1) as cost_usd,
    coalesce(sum(calls), 0)::bigint as calls,
    sum(input_tokens)::hugeint as input_tokens,
    sum(output_tokens)::hugeint as output_tokens,
    coalesce(sum(calls) filter (cost_attos is null), 0)::bigint as without_cost,
    coalesce(sum(calls) filter (stated_usd is null and cost_attos is not null), 0)::bigint
        as from_prices
from priced
group by grouping sets ((), (agent_id), (model_name))
