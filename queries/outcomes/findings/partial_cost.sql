-- A run has both priced and unpriced model executions, so its cost is understated.
-- severity: low
-- needs: model_executions
-- remedy: Give the SDK a price for each model in use.

with partial as (
    select run_id
    from model_executions
    group by run_id
    having count(estimated_cost_usd) not in (0, count(*))
)

select
    run_id as record_id,
    coalesce(agent_aliases.known_as, agent_id) as agent_id,
    'No price for ' || model_name as detail,
    file,
    row
from model_executions
left join agent_aliases on model_executions.agent_id = agent_aliases.alias
semi join partial using (run_id)
semi join outcome_economics using (run_id)
where estimated_cost_usd is null
qualify row_number() over (partition by run_id order by model_name, file, row) = 1
