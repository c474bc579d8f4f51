-- Every figure that a threshold can be set on, as shown and as an exact fraction.
-- grain: a threshold's name, for the whole scope (no agent id) or an agent

with covered as (
    select * from coverage_groups where is_current and level != 'day' and total > 0
),

queued as (
    select
        agent_id,
        count(*) filter (is_aged) as aged,
        count(*) filter (escalation = 'incident') as incidents
    from open_actions
    where not is_carried_over
    group by rollup (agent_id)
),

counts as (
    select 'max_backlog' as threshold, agent_id, backlog as actual from covered
    union all
    select 'max_contradicted', agent_id, contradicted from covered
    union all
    select
        unnest(['max_aged', 'max_incidents']),
        covered.agent_id,
        unnest([coalesce(queued.aged, 0), coalesce(queued.incidents, 0)])
    from covered
    left join queued on covered.agent_id is not distinct from queued.agent_id
    union all
    select 'max_needs_settling', agent_id, count(*) filter (needs_settling)
    from execution_states
    where in_period(timestamp)
    group by rollup (agent_id)
    having count(*) > 0
    union all
    select 'min_trust_score', agent_id, min(closing) from trust_scores group by rollup (agent_id)
),

-- Whoever has any figure has this one, even if it is 0.
grave as (
    select agent_id, sum(cases) as cases
    from (
        select agent_id, 0 as cases from counts where agent_id is not null
        union all
        select agent_id, cases from open_high_findings where agent_id is not null
    )
    group by agent_id
    union all
    select null, coalesce(sum(cases), 0) from open_high_findings
)

select threshold, agent_id, actual, actual::hugeint as numerator, 1 as denominator from counts
union all
select 'max_high_findings', agent_id, cases::bigint, cases, 1 from grave
union all
select 'min_coverage_pct', agent_id, coverage_pct, 100 * confirmed, total from covered
union all
select 'min_evidenced_pct', agent_id, evidenced_pct, 100 * evidenced, total from covered
union all
select 'max_p95_minutes', agent_id, p95_minutes_to_confirmation, p95_micros_100, 6000000000
from confirmation_waits
