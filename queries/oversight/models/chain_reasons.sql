-- What the audit chains add to the conclusion. The settings can accept a gap, but never a break.
-- grain: the breaks, or a kind of gap
-- needs: audit_events or pins

with gaps as (
    select unnest(incomplete) as gap from audit_chains
)

select
    'chain_broken' as code,
    null::varchar as subject,
    null::varchar as agent_id,
    broken_chains as count
from audit_chains
where verdict = 'broken'
union all
select 'chain_incomplete', gap['reason'], null, gap['chains']
from gaps
where not list_contains(
    (getvariable('settings') -> 'chains' -> 'accept_incomplete')::varchar[], gap['reason']
)
