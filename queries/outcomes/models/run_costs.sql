-- What each run cost, and the model that cost most in it.
-- grain: a run with a model execution

with by_model as (
    select
        run_id,
        model_name,
        sum(estimated_cost_usd) as cost
    from model_executions
    group by run_id, model_name
)

select
    run_id,
    sum(cost) as run_cost,
    min((-coalesce(cost, 0), model_name))[2] as main_model
from by_model
group by run_id
