-- Stores the events that the checker wrote: a line for each block, with a list for each column.

insert into stored.audit_events by name
with checked as (
    select file_id, list_extract($before, file_index::bigint + 1) as lines_before, {unnested}
    from
        read_json(
            $paths,
            format = 'newline_delimited',
            hive_partitioning = false,
            maximum_object_size = greatest($longest, 1048576),
            columns = struct_pack(file_id := 'integer', {list_types})
        )
)

select
    file_id,
    row + lines_before as row,
    case
        when cause is not null then json_array(null, cause)::varchar
        when {hash_sql} is null then {missing_hash}
    end as problem,
    coalesce({id_sql}, {hash_sql}) as event_id,
    {chain_sql} as chain,
    {hash_sql} as hash,
    case
        when coalesce({link_sql}, '') not in ({genesis}) then coalesce({link_sql}, '')
    end as previous_hash,
    try_cast({sequence_sql} as bigint) as sequence,
    parse_time({time_sql}, 'unknown') as timestamp,
    {type_sql} as event_type,
    {subject_sql} as subject_id,
    recipe,
    content,
    {closes_sql} as closes_run,
    {digest_sql} as fields_sha256,
    {organization_sql} as organization_id,
    {agent_sql} as agent_id
from checked;
