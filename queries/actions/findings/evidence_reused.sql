-- A trace claims an effect that another trace also claims.
-- severity: high
-- needs: traces
-- remedy: Look the effect up in the target system. At most one of the actions can have produced
-- remedy: it.

with repeated as (
    select hash(effect_ref) as fingerprint
    from stored.traces
    where effect_ref is not null
    group by all
    having count(*) > 1
),

reused as (
    select effect_ref, count(*) as claims
    from traces
    semi join repeated on hash(effect_ref) = repeated.fingerprint
    where effect_ref is not null and is_known(timestamp) and in_organization(organization_id)
    group by effect_ref
    having count(*) > 1
)

select
    trace_id as record_id,
    agent_id,
    of_span(effect_ref || ' is claimed by ' || reused.claims || ' traces', span_id) as detail,
    file,
    row
from period_traces
inner join reused using (effect_ref)
