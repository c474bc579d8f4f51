-- A trace claims an effect or a receipt that another trace also claims, itself or through a
-- resolution.
-- severity: high
-- needs: traces or spans
-- remedy: Look the effect up in the target system. At most one of the actions can have produced
-- remedy: it, unless that system's references are batches, which the settings can say.

with shared as (
    select *, count(*) over (partition by reference) as claims
    from shared_claims
),

-- An agent may act on several systems, of which only some have batches.
single as (
    select agent_id, reference
    from known_effects
    inner join listed_agents using (system_name)
    semi join shared using (reference)
    where not has_batches
),

reused as (
    select trace_id, span_no, reference, claims
    from shared
    left join single using (agent_id, reference)
    where
        claims > 1
        and (
            single.reference is not null
            or agent_id not in (select agent_id from listed_agents where has_batches)
        )
    qualify row_number() over (
        partition by trace_id, span_no order by is_own_effect_ref desc, reference
    ) = 1
)

select
    trace_id as record_id,
    agent_id,
    of_span(reference || ' is claimed by ' || claims || ' traces', span_id) as detail,
    file,
    row
from period_traces
inner join reused using (trace_id, span_no)
