-- The figures that are rightly absent: the period's traces are there, and show nothing to measure.
-- grain: a threshold's name, for the whole scope (no agent id) or an agent

with traced as (
    select
        agent_id,
        bool_or(is_action) as has_run,
        bool_or(status = 'effect_unconfirmed') as has_waited
    from recorded_tally
    where is_current
    group by rollup (agent_id)
)

select 'max_p95_minutes' as threshold, agent_id from traced where not has_waited
union all
select
    unnest([
        'min_coverage_pct', 'min_evidenced_pct', 'max_backlog', 'max_aged', 'max_incidents',
        'max_contradicted'
    ]) as threshold,
    agent_id
from traced
where not has_run
