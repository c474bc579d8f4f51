-- The outcomes that could be one outcome as sent and as returned. Both bodies hold what is in
-- `shared`. Each of `cells` may be in only one of them.

with live as (
    select *, outcome_progress(status, human_review_status) as progress
    from stored.outcomes
    where coalesce(standing, 'merged') = 'merged'
),

records as (
    select
        id,
        regexp_full_match(id, '(?s)sent:.*:[0-9a-f]{12}:\d+') as is_sent,
        json_array(
            max(agent_id), max(run_id), max(verification_method),
            max(business_value_estimate)::varchar
        )::varchar as shared,
        arg_min(status, (progress, updated_at, status)) as first_status,
        bool_or(human_review_required or progress < 10) as may_change,
        [
            max(task_type), epoch_us(max(completed_at))::varchar, max(cost_usd)::varchar,
            max(value_currency), max(success)::varchar, max(human_review_required)::varchar
        ] as cells
    from live
    group by id
)

select id, is_sent, shared, first_status, coalesce(may_change, false) as may_change, cells
from records
qualify count(distinct is_sent) over (partition by shared) = 2
order by id;
