-- The identifiers that more than one known trace names, of any period and agent.
-- grain: a span and an identifier
-- build: table

-- Most exports have none, and hashes find that out cheaply. A resolution often repeats the receipt
-- of its own trace, so it is not enough that an identifier comes twice.
with fingerprints as (
    select hash(effect_ref) as fingerprint, hash(trace_id, span_id, 0) as claimant
    from stored.traces
    where effect_ref is not null
    union all
    select hash(acknowledgement_id), hash(trace_id, span_id, 0)
    from stored.traces
    where acknowledgement_id is not null
    union all
    select hash(effect_ref), hash(trace_id, span_id, span_no)
    from known_resolutions
    where effect_ref is not null
    union all
    select hash(acknowledgement_id), hash(trace_id, span_id, span_no)
    from known_resolutions
    where acknowledgement_id is not null
    -- if given: spans or effects and listed_actions
    union all
    select hash(acknowledgement_id), hash(trace_id, span_no)
    from claimants
    where is_tool_call and acknowledgement_id is not null
    -- end if
),

repeated as (
    select fingerprint from fingerprints group by all having min(claimant) != max(claimant)
),

candidates as (
    select distinct trace_id, span_no, reference
    from claimed_references
    semi join repeated on hash(reference) = fingerprint
)

select
    trace_id, span_no, reference, agent_id, timestamp, organization_id, status, is_action,
    is_tool_call,
    coalesce(reference = effect_ref, false) as is_own_effect_ref
from candidates
inner join claimants using (trace_id, span_no)
qualify count(*) over (partition by reference) > 1
