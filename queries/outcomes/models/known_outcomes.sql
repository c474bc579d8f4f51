-- Each outcome that was known at as-of, in the version that counts.
-- grain: an outcome
-- build: table

with known as (  -- noqa: ST03
    select
        *,
        10 * outcome_progress(status, human_review_status) + coalesce(list_position(
            ['not_required', 'pending', 'approved', 'rejected'], human_review_status
        ), 0) as stage
    from outcomes
    where is_known(completed_at)
),

named as (
    select
        chosen.* exclude (stage)
        replace (coalesce(agent_aliases.known_as, chosen.agent_id) as agent_id)
    from counting_versions('known', id, stage) as chosen
    left join agent_aliases on chosen.agent_id = agent_aliases.alias
)

select *, in_agent_scope(agent_id) as is_in_scope
from named
