-- Each known outcome's status at as-of. The earliest review decides, even one made after as-of:
-- the export may already show its result. With no review, the outcome's own review status decides.
-- grain: an outcome

with decisions as (
    select outcome_id, decision, reviewed_at, reviewed_by from reviews
    union all
    select listed_outcomes.outcome_id, review_decision, decided_at, null
    from listed_outcomes
    -- The review itself has the exact time.
    anti join reviews
        on
            listed_outcomes.outcome_id = reviews.outcome_id
            and iso(listed_outcomes.decided_at) = iso(reviews.reviewed_at)
    where decided_at is not null
),

earliest as (
    select *
    from decisions
    qualify row_number() over (
        partition by outcome_id order by reviewed_at, decision desc, reviewed_by
    ) = 1
),

every_outcome as (
    select * from known_outcomes
    union all by name
    select * from carried_outcomes
)

select
    every_outcome.*,
    case
        when earliest.decision is not null
            then if(is_known(earliest.reviewed_at), earliest.decision, 'pending')
        else nullif(human_review_status, 'not_required')
    end as review_stage,
    coalesce(review_stage != 'pending', false) as is_reviewed,
    if(is_reviewed, review_stage, null) as review_decision,
    if(is_reviewed, earliest.reviewed_at, null) as decided_at,
    if(review_stage = 'approved', 'success', 'failure') as reviewed_status,
    review_stage is null and status in ('success', 'partial_success')
    and verification_method is null as is_self_declared,
    case
        when is_self_declared then 'unverifiable'
        when review_stage is null then status
        when not is_reviewed then 'awaiting_human_review'
        when status in (reviewed_status, 'pending', 'awaiting_human_review') then reviewed_status
        else 'disputed'
    end as current_status
from every_outcome
left join earliest on every_outcome.id = earliest.outcome_id
