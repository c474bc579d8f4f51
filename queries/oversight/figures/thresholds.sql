-- Each threshold in settings beside its figure. Exact values are compared, not rounded ones.
-- grain: a threshold of the whole scope, or of an agent in it
-- order: result != 'missed', agent_id nulls first, threshold, bound
-- needs: thresholds
-- report: thresholds
--   threshold: The setting's name.
--   bound: The least or the most that it allows.
--   actual: The figure, rounded.
--   result: `met`, `missed`, or `no_data` if there is nothing to measure.
--   agent_id: The agent that it is set for, or null for the whole scope.

with blocks as (
    select null::varchar as agent_id, getvariable('settings') -> 'thresholds' as limits
    union all
    select coalesce(agent_aliases.known_as, composed(named.key)) as agent_id, named.value as limits
    from json_each(getvariable('settings') -> 'thresholds' -> 'agents') as named
    left join agent_aliases on composed(named.key) = agent_aliases.alias
),

limits as (
    select
        blocks.agent_id,
        item.key as threshold,
        try_cast(item.value ->> '$' as decimal(34, 18)) as bound
    from blocks, json_each(blocks.limits) as item
    where blocks.agent_id is null or in_agent_scope(blocks.agent_id)
),

compared as (
    select
        limits.*,
        measures.actual,
        -- actual - bound, with both sides multiplied up to whole numbers
        (measures.numerator - trunc(limits.bound)::hugeint * measures.denominator)
        * 1000000000000000000
        - (limits.bound % 1 * 1000000000000000000)::hugeint * measures.denominator as excess
    from limits
    left join measures
        on
            limits.threshold = measures.threshold
            and limits.agent_id is not distinct from measures.agent_id
    where limits.bound is not null
)

select
    threshold,
    agent_id,
    bound::double as bound,
    actual::double as actual,
    case
        when excess is null then 'no_data'
        when if(threshold like 'min%', excess >= 0, excess <= 0) then 'met'
        else 'missed'
    end as result
from compared
