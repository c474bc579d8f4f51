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
        bool_or(event.hash = pins.break_head_hash) as has_break_head,
        bool_or(event.reason is not null)
        filter (event.event_id = pins.break_event_id) as is_still_broken,
        bool_or(
            event.content in ('ok', if(pins.recipe = 'unknown', 'unmatched', 'ok'))
            and (
                event.place > 1
                or event.previous_hash is null
                or event.previous_hash = pins.head_hash
            )
        ) filter (event.event_id = pins.break_event_id) as is_seen_linked
    from pins
    inner join placed_events as event using (chain)
    group by chain
),

-- The pinned events that the export still holds.
stretches as (
    select
        chain,
        stretch_digest(event.hash, event.fields_sha256) as fields_sha256,
        bool_and(found.has_first) as is_whole,
        bool_and(event.content = 'ok') as is_recomputed,
        bool_or(event.reason is not null) as has_break
    from found
    inner join placed_events as event using (chain)
    where event.place between coalesce(found.first_place, 1) and found.head_place
    group by chain
)

select
    pins.*,
    found.chain is null and coalesce(pins.last_at < getvariable('events_from'), false)
    and pins.break_reason is null as is_retired,
    coalesce(found.has_head or found.follows_head, false) as is_extended,
    coalesce(found.is_still_broken, false) as is_still_broken,
    -- A break stands until what was at fault is seen again, sound. For an event, that takes what
    -- comes before it, and the head that the broken chain had, or fresh hashes would mend it.
    -- A restatement mends nothing.
    pins.break_reason is not null and not coalesce(
        case
            when list_contains(getvariable('kept_breaks'), pins.chain) then false
            when pins.break_event_id is not null
                then found.is_seen_linked and found.has_break_head and not found.is_still_broken
            when pins.break_reason = 'rewritten' then stretches.is_whole
            when pins.break_reason = 'truncated' then found.has_head
            else is_extended
        end,
        false
    ) as keeps_break,
    case
        when is_retired then null
        when found.chain is null then 'missing_chain'
        when pins.head_hash is not null and not is_extended
            then if(
                (chain_tally.event_count < pins.event_count or chain_tally.last_at < pins.last_at)
                and (coalesce(found.has_first, false) or not chain_tally.has_genesis),
                'truncated',
                'rewritten'
            )
        when chain_tally.is_unknown and pins.recipe != 'unknown' then 'rewritten'
        when stretches.has_break then null
        when pins.is_recomputed and not stretches.is_recomputed then 'rewritten'
        -- A recipe that was learnt since then digests other fields, and proves more.
        when pins.recipe = 'unknown' and stretches.is_recomputed then null
        when stretches.is_whole and stretches.fields_sha256 != pins.fields_sha256 then 'rewritten'
    end as reason
from pins
left join found using (chain)
left join stretches using (chain)
left join chain_tally using (chain)
