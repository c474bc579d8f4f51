-- A record's dimensions are one JSON object, with sorted keys and no nulls, or null without any.

-- A list, an object or a long text is no label, and may be content.
create or replace temp macro dimension_label(raw) as case
    when length(raw) > 200 then null
    when ascii(ltrim(raw)) in (91, 123) and ascii(rtrim(raw)[-1]) in (93, 125) then null
    when raw in ('True', 'TRUE', 'False', 'FALSE') then lower(raw)
    else parse_id(raw)
end;

-- Langfuse's SDK writes each value as JSON, a text too.
create or replace temp macro parse_dimension(raw) as
list_transform([raw], lambda cell: dimension_label(decoded(cell)))[1];

create or replace temp macro dimension_object(entries) as nullif(to_json(map_from_entries(
    list_filter(entries, lambda entry: entry['value'] is not null)
))::varchar, '{}');

create or replace temp macro distinct_dimensions(objects) as list_sort(list_distinct(flatten(
    list_transform(objects, lambda held: list_zip(json_keys(held), held ->> '$.*'))
)));

-- Of a list of objects, each key with the last value that it has.
create or replace temp macro merged_dimensions(objects) as dimension_object(list_transform(
    list_sort(list_distinct(flatten(list_transform(objects, lambda held: json_keys(held))))),
    lambda name: {
        'key': name,
        'value': list_any_value(list_reverse(list_transform(objects, lambda held: held ->> name)))
    }
));

create or replace temp macro dimensions_differ(objects) as
len(distinct_dimensions(objects)) > len(json_keys(merged_dimensions(objects)));

-- A dot leads into an object, or is a part of a key.
create or replace temp macro at_path(object_text, path) as nullif(coalesce(
    try(object_text ->> ('/' || replace(path, '/', '~1'))),
    try(object_text ->> ('/' || replace(path, '.', '/')))
), '');
