-- Each step of each agent's trust score, in order, dealt into blocks of 64.
-- An agent that the previous report scored takes only the steps that no report has taken.
-- grain: a success or a failure up to the period's end
-- build: table
--   counted_at: When it was taken. A step that the previous report missed follows its close.

with methods as (
    select key as verification_method, value as steps
    from json_each(getvariable('settings') -> 'trust' -> 'methods')
),

steps as (
    select
        agent_id,
        id as outcome_id,
        current_status,
        coalesce(decided_at, completed_at) as stepped_at,
        case
            when review_decision = 'approved' then setting('/trust/approval')::integer
            when review_decision = 'rejected' then setting('/trust/rejection')::integer
            when current_status = 'success'
                then coalesce(methods.steps ->> 'success', setting('/trust/success'))::integer
            else coalesce(methods.steps ->> 'failure', setting('/trust/failure'))::integer
        end as step,
        file,
        row
    from outcome_states
    left join methods using (verification_method)
    where is_in_scope and current_status in ('success', 'failure')
),

untaken as (
    select
        steps.*,
        if(
            listed_scores.agent_id is null,
            stepped_at, greatest(stepped_at, getvariable('previous_end'))
        ) as counted_at
    from steps
    left join listed_scores using (agent_id)
    anti join listed_steps using (outcome_id)
    where
        listed_scores.agent_id is null
        or stepped_at >= getvariable('previous_start')
        or outcome_id in (select listed_outcomes.outcome_id from listed_outcomes)
)

select
    *,
    row_number() over (partition by agent_id order by stepped_at, outcome_id) - 1 as place,
    place // 64 as block
from untaken
where stepped_at < getvariable('period_end')
