-- Cost-to-value overall and by agent, model and task type.
-- grain: everything, an agent, a model or a task type
-- build: table

with marked as (
    select *, current_status = 'success' as is_success, current_status = 'failure' as is_failure
    from outcome_economics
),

sums as (
    select
        agent_id,
        model_name,
        task_type,
        count(*) as outcomes,
        count(*) filter (is_success) as successes,
        count(*) filter (is_failure) as failures,
        count(*) - count(cost_attos) as without_cost,
        count(*) filter (is_success and value_attos is null) as without_value,
        count(*) filter (is_success and is_unconverted) as unconverted_values,
        sum(cost_attos) as cost,
        sum(cost_floor_attos) as cost_floor,
        sum(cost_attos) filter (is_success) as success_cost,
        count(cost_attos) filter (is_success) as priced_successes,
        sum(cost_attos) filter (is_failure) as failure_cost,
        count(cost_attos) filter (is_failure) as priced_failures,
        sum(value_attos) filter (is_success) as earned,
        sum(value_attos) filter (is_success and cost_attos is not null) as priced_earned
    from marked
    group by grouping sets ((), (agent_id), (model_name), (task_type))
)

select
    agent_id,
    model_name,
    task_type,
    outcomes,
    successes,
    failures,
    dollars(cost, 1) as cost_usd,
    without_cost,
    dollars(success_cost, priced_successes) as cost_per_success_usd,
    dollars(failure_cost, priced_failures) as cost_per_failure_usd,
    dollars(earned, 1) as value_usd,
    half_up(100 * priced_earned, cost_floor) * 0.01 as value_to_cost_ratio,
    without_value,
    unconverted_values
from sums
