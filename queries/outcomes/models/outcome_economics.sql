-- The cost, model and value of each outcome of the period. A shared cost is kept rounded both
-- ways, so that a sum or a ratio that is exactly on a half still rounds up.
-- grain: an outcome
-- build: table

with runs as (
    select run_id, sum(cost_usd) as own_costs, count(*) - count(cost_usd) as sharers
    from known_outcomes
    group by run_id
),

rates as (
    select lower(key) as currency, (value ->> '$')::decimal(26, 12) as rate
    from json_each(getvariable('settings') -> 'currency_rates')
),

joined as (
    select
        outcome_states.*,
        coalesce(run_costs.main_model, 'unknown') as model_name,
        runs.sharers,
        case
            when cost_usd is null and run_costs.run_cost is not null
                then attos(greatest(run_costs.run_cost - coalesce(runs.own_costs, 0), 0))
        end as shared_attos,
        case
            when coalesce(value_currency, 'usd') = 'usd' then attos(business_value_estimate)
            -- In two parts, because the whole product may not fit in 128 bits.
            else
                picos(business_value_estimate) * (picos(rates.rate) // 1000000)
                + picos(business_value_estimate) * (picos(rates.rate) % 1000000) // 1000000
        end as value_attos
    from outcome_states
    left join run_costs using (run_id)
    left join runs using (run_id)
    left join rates on outcome_states.value_currency = rates.currency
    where is_in_scope and in_period(completed_at)
)

select
    id,
    agent_id,
    completed_at,
    status,
    current_status,
    verification_method,
    review_decision,
    decided_at,
    is_self_declared,
    coalesce(task_type, 'unknown') as task_type,
    model_name,
    run_id,
    coalesce(attos(cost_usd), (shared_attos + sharers - 1) // sharers) as cost_attos,
    coalesce(attos(cost_usd), shared_attos // sharers) as cost_floor_attos,
    value_attos,
    business_value_estimate is not null and value_attos is null as is_unconverted,
    file,
    row
from joined
