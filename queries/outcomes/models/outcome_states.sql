-- Each known outcome's status at as-of. The earliest review decides, even one made after as-of:
-- the export may already show its result.
-- grain: an outcome

with earliest as (
    select outcome_id, decision, reviewed_at, reviewed_by
    from reviews
    qualify row_number() over (
        partition by outcome_id order by reviewed_at, decision desc, reviewed_by
    ) = 1
)

select
    known_outcomes.*,
    coalesce(is_known(earliest.reviewed_at), false) as is_reviewed,
    if(is_reviewed, earliest.decision, null) as review_decision,
    if(is_reviewed, earliest.reviewed_at, null) as decided_at,
    if(earliest.decision = 'approved', 'success', 'failure') as reviewed_status,
    earliest.decision is null and status in ('success', 'partial_success')
    and verification_method is null as is_self_declared,
    case
        when is_self_declared then 'unverifiable'
        when earliest.decision is null then status
        when not is_reviewed then 'awaiting_human_review'
        when status in (reviewed_status, 'pending', 'awaiting_human_review') then reviewed_status
        else 'disputed'
    end as current_status
from known_outcomes
left join earliest on known_outcomes.id = earliest.outcome_id
