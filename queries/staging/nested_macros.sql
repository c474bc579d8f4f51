-- A field inside another column's object. Looking for its name, or for the first `word` of that,
-- spares most rows the parsing.

create temp macro any_spelling(name) as
'(?i)' || regexp_replace(name_key(name), '(.)', '\1[\\W_]*', 'g');

create temp macro respelled_member(object_text, name, word) as case
    when not contains(lower(object_text), word) then null
    when regexp_matches(object_text, any_spelling(name))
        then members(decoded(object_text))[name_key(name)]
end;

create temp macro member(object_text, name, word) as case
    when contains(object_text, '"' || name || '"')
        then coalesce(
            try(json_extract_string(object_text, '/' || name)),
            case
                when not try(json_exists(object_text, '/' || name))
                    then respelled_member(object_text, name, word)
            end
        )
    else respelled_member(object_text, name, word)
end;

-- Text that names the member and is no JSON, such as a Python dict that pandas wrote to CSV.
create temp macro hides_member(object_text, member_key) as case
    when not prefix(object_text, '{"') and not json_valid(object_text)
        then contains(name_key(object_text), member_key)
end;
