-- The pin of each audit chain, which next month's export must extend. A broken chain's pin stays
-- where it was; if it had none, it is pinned up to its first break.
-- grain: a chain
-- order: chain
-- needs: audit_events or pins
--   verdict: `intact`, `incomplete`, `broken`, or `retired` if it is no longer exported.
--   is_run: The chain is one run, so its pin is dropped once it is retired.
--   first_hash: The hash of the first pinned event.
--   head_hash: The hash of the last pinned event.
--   event_count: The number of pinned events.
--   last_at: The time of the latest of them.
--   fields_sha256: A digest of their hashes and of the fields that the recipe does not protect.
--   is_recomputed: Every pinned event's hashes were reproduced.
--   break_reason: Why the chain is broken.
--   break_event_id: The first event at fault.
--   break_head_hash: The hash of the broken chain's last event, which a mended export must hold.

with faults as (
    select
        chain,
        arg_min(reason, (position, file, row, reason)) as break_reason,
        arg_min_null(event_id, (position, file, row, reason)) as break_event_id
    from chain_breaks
    group by chain
),

broken_heads as (
    select chain, arg_max(hash, (place, hash)) as break_head_hash
    from placed_events
    semi join faults using (chain)
    group by chain
),

first_faults as (
    select chain, min(place) as fault_place
    from placed_events
    where reason is not null
    group by chain
),

sound as (
    select placed_events.*
    from placed_events
    left join first_faults using (chain)
    where coalesce(place < fault_place, true)
),

fresh as (
    select
        chain,
        arg_min(hash, place) as first_hash,
        arg_max(hash, place) as head_hash,
        count(*) as event_count,
        max(timestamp) as last_at,
        stretch_digest(hash, fields_sha256) as fields_sha256,
        bool_and(content = 'ok') as is_recomputed
    from sound
    group by chain
),

advanced as (
    select chain, recipe, verdict, is_closed is not null as is_run, fresh.* exclude (chain)
    from chain_verdicts
    left join fresh using (chain)
    where verdict != 'broken' or chain not in (select chain from pins)
),

kept as (
    select
        chain,
        recipe,
        if(is_retired, 'retired', 'broken') as verdict,
        is_run,
        first_hash,
        head_hash,
        event_count,
        last_at,
        fields_sha256,
        is_recomputed
    from pin_checks
    anti join advanced using (chain)
    where not (is_retired and is_run)
),

earlier as (
    select * from pin_checks where keeps_break
),

pinned as (
    select * from advanced
    union all
    select * from kept
)

select
    pinned.*,
    coalesce(earlier.break_reason, faults.break_reason) as break_reason,
    if(earlier.chain is null, faults.break_event_id, earlier.break_event_id) as break_event_id,
    if(earlier.chain is null, broken_heads.break_head_hash, earlier.break_head_hash)
        as break_head_hash
from pinned
left join faults using (chain)
left join broken_heads using (chain)
left join earlier using (chain)
