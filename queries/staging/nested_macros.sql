-- A field inside another column's object. Looking for the first `word` of its name spares most
-- rows the parsing.

create temp macro once_encoded(object_text) as
if(prefix(object_text, '"'), try(object_text ->> '$'), object_text);

create temp macro member(object_text, name, word) as case
    when contains(lower(object_text), word)
        then coalesce(
            try(json_extract_string(object_text, '/' || name)),
            members(once_encoded(object_text))[name_key(name)]
        )
end;

-- Text that names the member and is no JSON, such as a Python dict that pandas wrote to CSV.
create temp macro hides_member(object_text, member_key) as case
    when not prefix(object_text, '{"') and not json_valid(object_text)
        then contains(name_key(object_text), member_key)
end;
