-- How each pinned chain stands in today's export.
-- grain: a pin
-- build: table

with found as (
    select
        chain,
        bool_or(event.hash = pins.first_hash) as has_first,
        bool_or(event.hash = pins.head_hash) as has_head,
        bool_or(event.previous_hash = pins.head_hash) as follows_head,
        max(event.place) filter (event.hash = pins.head_hash) as head_place,
        min(event.place) filter (event.hash = pins.first_hash) as first_place,
        bool_or(event.event_id = pins.break_event_id) as has_broken_event,
        bool_or(event.reason is not null) as has_break
    from pins
    inner join placed_events as event using (chain)
    group by chain
),

stretches as (
    select chain, stretch_digest(event.hash, event.fields_sha256) as fields_sha256
    from found
    inner join placed_events as event using (chain)
    where has_first and has_head and coalesce(event.place between first_place and head_place, true)
    group by chain
)

select
    pins.*,
    found.chain is null and coalesce(pins.last_at < getvariable('events_from'), false)
    and pins.break_reason is null as is_retired,
    coalesce(found.has_head or found.follows_head, false) as is_extended,
    case
        when is_retired then null
        when found.chain is null then 'missing_chain'
        -- A break heals only when the event at fault is seen again, sound, with what comes before it.
        when
            pins.break_event_id is not null
            and not found.has_break
            and not coalesce(
                found.has_broken_event and (is_extended or chain_tally.has_genesis), false
            )
            then pins.break_reason
        when pins.head_hash is not null and not is_extended
            then if(
                (chain_tally.event_count < pins.event_count or chain_tally.last_at < pins.last_at)
                and (coalesce(found.has_first, false) or not chain_tally.has_genesis),
                'truncated',
                'rewritten'
            )
        when chain_tally.is_unknown and pins.recipe != 'unknown' then 'rewritten'
        when stretches.fields_sha256 != pins.fields_sha256 and not found.has_break then 'rewritten'
    end as reason
from pins
left join found using (chain)
left join stretches using (chain)
left join chain_tally using (chain)
