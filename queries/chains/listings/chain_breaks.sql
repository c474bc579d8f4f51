-- Every break in the audit chains, with its first reason.
-- grain: a broken event, or a pin that is not kept
-- order: chain, position, event_id, reason, file, row
-- build: table
-- needs: audit_events or pins
--   position: The event's sequence number, else its place in the chain, from 1.
--   reason: Why it is broken.
--   known: The previous report already stated this break.

with breaks as (
    select chain, coalesce(sequence, place) as position, event_id, reason, files.label as file, row
    from placed_events
    inner join stored.files using (file_id)
    where reason is not null
    union all by name
    select chain, reason from pin_checks where reason is not null
    union all by name
    select chain, break_event_id as event_id, break_reason as reason
    from pin_checks
    where keeps_break and not is_still_broken and pin_checks.reason is distinct from break_reason
),

stated as (
    select distinct * from stated_breaks
)

select breaks.*, stated.chain is not null as known
from breaks
left join stated
    on
        breaks.chain = stated.chain
        and breaks.reason = stated.reason
        and breaks.event_id is not distinct from stated.event_id
