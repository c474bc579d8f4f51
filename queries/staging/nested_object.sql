-- Adds an object's members. Only a row with other keys, or other spellings, takes the slow way.

(
    with cells as (
        select *, decoded({cell}) as {name}_json from {source}
    ),

    parsed as (
        select
            *,
            try(from_json({name}_json, '{structure}')) as {name}_exact,
            try(json_keys({name}_json)) as {name}_keys
        from cells
    )

    select
        *,
        case
            when {name}_keys is null then null
            when len({name}_keys) = 0
                then if(
                    json_type({name}_json) in ('OBJECT', 'NULL'), from_json('{{}}', '{structure}'), null
                )
            when len({name}_keys) = {filled} then {name}_exact
            when list_has_all([{names}], {name}_keys) and list_unique({name}_keys) = len({name}_keys)
                then {name}_exact
            else list_transform(
                list_filter([members({name}_json)], lambda given: given is not null),
                lambda given: struct_pack({members})
            )[1]
        end as {name}_members
    from parsed
)
