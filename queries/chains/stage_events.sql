-- The fast pass. It accepts an event whose hashes it reproduces. DuckDB spells some numbers and
-- escapes in its own way, so every other event is left `unproven`, for the exact serialiser.

insert into stored.audit_events by name
with lines as (
    select file_index, if(is_odd_line(json, {nesting}), null, json) as line from {source}
),

parsed as (
    select
        file_index,
        {record_sql} as record,
        from_json(record, {structure}) as cells,
        json_keys(record) as line_keys
    from lines
),

named as (
    select *, {values} from parsed
)

select
    [{file_ids}][file_index::bigint + 1] as file_id,
    1 as row,
    case
        when record is null then '[null, "not_json"]'
        when stated_hash is null then {missing_hash}
    end as problem,
    coalesce(event_id, stated_hash) as event_id,
    {chain_sql} as chain,
    stated_hash as hash,
    case when not list_contains([{genesis}], link) then link end as previous_hash,
    try_cast(sequence as bigint) as sequence,
    parse_time(moment, 'unknown') as timestamp,
    event_type,
    subject_id,
    {recipe_name} as recipe,
    case
        when len(line_keys) != {key_count} and list_unique(line_keys) < len(line_keys)
            then 'unproven'
        when {reproduces} then 'ok'
        else 'unproven'
    end as content,
    {closes_sql} as closes_run,
    {fields_digest} as fields_sha256
from named;
