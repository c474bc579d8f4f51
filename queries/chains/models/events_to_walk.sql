-- The events of every chain that is not plainly one sound line, or that differs from its pin.
-- grain: an event

with starts as (
    select chain_events.chain
    from event_links
    inner join chain_events using (id)
    where event_links.parent_id is null
    group by all
    having count(*) > 1
),

odd_links as (
    select id from event_links where sequence_step != 1
    union all
    select parent_id from event_links where parent_id is not null group by all having count(*) > 1
),

chosen as (
    select chain from starts
    union
    select chain from chain_events semi join odd_links using (id)
    union
    select chain from chain_events semi join shared_event_ids using (event_id)
    union
    select chain from chain_events where chain is null or content not in ('ok', 'payload_missing')
    union
    select chain from pins semi join chain_events on pins.head_hash = chain_events.previous_hash
    union
    select pins.chain
    from pins
    inner join chain_events on pins.first_hash = chain_events.hash
    where chain_events.previous_hash is not null
    union
    select chain from pins where break_reason is not null
),

-- Where a recipe is only our guess, a mismatch is a break only if other events of the chain match.
judged as (
    select
        *,
        case
            when content in ('content_changed', 'duplicate_key') then content
            when
                content = 'unmatched'
                and (
                    getvariable('recipe') is not null
                    or bool_or(content = 'ok') over (partition by chain)
                )
                then 'content_changed'
        end as content_break
    from chain_events
    semi join chosen on chain_events.chain is not distinct from chosen.chain
)

select
    judged.*,
    event_links.parent_id,
    coalesce(event_links.sequence_step != 1, false) as skips_sequence,
    shared_event_ids.event_id is not null as shares_id,
    files.label as file
from judged
inner join event_links using (id)
left join shared_event_ids using (event_id)
inner join stored.files using (file_id)
