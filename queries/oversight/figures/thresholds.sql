-- Each threshold in settings beside its figure. Exact values are compared, not rounded ones.
-- grain: a threshold of the whole scope, or of an agent in it
-- order: result != 'missed', result = 'met', agent_id nulls first, threshold, bound
-- build: table
-- needs: thresholds
-- report: thresholds
--   threshold: The setting's name.
--   bound: The least or the most that it allows.
--   actual: The figure, rounded. Null if it is unknown, or rightly absent.
--   result: `met`, `missed`, or `no_data` if the exports cannot tell, which is not met.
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
),

-- A count that lacks its records can only be too low. It can miss its limit, but not meet it.
understated as (
    select if(record_id = 'resolutions', 'max_contradicted', 'max_incidents') as threshold
    from not_supplied
    where record_id in ('resolutions', 'violations')
),

judged as (
    select
        compared.*,
        case
            when moot_limits.threshold is not null then 'met'
            when compared.excess is null then 'no_data'
            when if(compared.threshold like 'min%', compared.excess < 0, compared.excess > 0)
                then 'missed'
            when compared.threshold in (select understated.threshold from understated)
                then 'no_data'
            else 'met'
        end as result
    from compared
    left join moot_limits
        on
            compared.threshold = moot_limits.threshold
            and compared.agent_id is not distinct from moot_limits.agent_id
),

elsewhere as (
    select agent_id
    from named_agents
    where
        is_elsewhere
        and coalesce(getvariable('organization'), getvariable('environment')) is not null
)

select
    threshold,
    agent_id,
    bound::double as bound,
    if(result = 'no_data', null, actual::double) as actual,
    result
from judged
anti join elsewhere on judged.agent_id = elsewhere.agent_id and judged.result = 'no_data'
