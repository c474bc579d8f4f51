-- Why one outcome counts as it does.

select
    outcome.agent_id,
    outcome.status as recorded_status,
    outcome.current_status as derived_status,
    [
        case
            when outcome.is_self_declared
                then
                    'It counts as unverifiable: it claims success but names no '
                    || 'verification method.'
            when outcome.current_status = 'awaiting_human_review' then 'Nobody had decided yet.'
            when outcome.review_decision is null then 'It has no review, so its own status counts.'
            when outcome.decided_at is null
                then
                    'It has no review record, and its humanReviewStatus is '
                    || outcome.review_decision || if(
                        outcome.current_status = 'disputed',
                        '. It counts as disputed: the export says ' || outcome.status || '.',
                        ', which decides.'
                    )
            when outcome.current_status = 'disputed'
                then
                    'It counts as disputed: its earliest review ' || outcome.review_decision
                    || ' it, and the export says ' || outcome.status || '.'
            else 'Its earliest review ' || outcome.review_decision || ' it, which decides.'
        end,
        coalesce(
            format(
                'Its step of {:+} left the agent''s trust score at {}.', trust.step, trust.score
            ),
            'It does not move the agent''s trust score.'
        ),
        coalesce(
            'It cost ' || dollars(cost_attos, 1) || ' USD, under the model ' || model_name || '.',
            'Its cost is unknown.'
        ),
        case
            when outcome.is_unconverted
                then 'Its value is in a currency that has no rate in settings.'
            else
                'Its value of ' || dollars(value_attos, 1) || ' USD '
                || if(
                    outcome.current_status = 'success',
                    'counts.',
                    'does not count: it is no success.'
                )
        end
    ] as reasons
from outcome_economics as outcome
left join trust_scores_after as trust on outcome.id = trust.outcome_id
where outcome.id = $id
