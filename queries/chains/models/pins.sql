-- The chains as the previous report pinned them. The program fills it from that report's listing.
-- grain: a chain
-- build: table

select
    null::varchar as chain,
    null::varchar as recipe,
    null::boolean as is_run,
    null::varchar as first_hash,
    null::varchar as head_hash,
    null::bigint as event_count,
    null::timestamptz as last_at,
    null::varchar as fields_sha256,
    null::boolean as is_recomputed,
    null::varchar as break_reason,
    null::varchar as break_event_id,
    null::varchar as break_head_hash
where false
