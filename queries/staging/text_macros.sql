-- Text to identifiers, keywords and evidence. Each parser gives null for what it cannot read,
-- and tries the plain spelling first. A first try at a table takes nothing else, which spares
-- clean files the parsers.

-- Unicode's spaces all lie between these ranges.
create or replace temp macro ends_visibly(raw) as
ascii(raw[-1]) between 33 and 126 or ascii(raw[-1]) between 161 and 5759 or ascii(raw[-1]) > 12288;

create or replace temp macro is_plain_text(raw) as
raw >= '!' and raw < '~' and ends_visibly(raw);

create or replace temp macro is_plain_id(raw) as (
    (raw >= 'a' and raw < '{')
    or (raw >= 'A' and raw < '[' and raw != 'NaN')
    or (raw >= '0' and raw < ':' and not contains(raw, '.') and not contains(raw, '+'))
) and ends_visibly(raw);

create or replace temp macro is_plain_label(raw) as
raw >= '0' and raw < '{' and ascii(raw[-1]) between 48 and 122;

create or replace temp macro trimmed(raw) as
nullif(regexp_replace(raw, '^[\s\pZ\x{feff}]+|[\s\pZ]+$', '', 'g'), '');

create or replace temp macro parse_text(raw) as case
    when is_plain_text(raw) then composed(raw)
    when raw is not null then trimmed(composed(raw))
end;

-- The value in MongoDB's {"$numberLong": "7"}, if its type is one of these. Else null.
create or replace temp macro mongo_value(raw, types) as nullif(
    regexp_extract(raw, '^\s*\{\s*"\$(?:' || types || ')"\s*:\s*"?([^"{}\s]+)"?\s*\}\s*$', 1), ''
);

-- JSON that was encoded twice is a JSON string with the JSON inside.
create or replace temp macro decoded(raw) as
if(prefix(raw, '"'), coalesce(try(json_extract_string(raw, '$')), raw), raw);

-- From 2^53 on, a float stands for more than one whole number.
create or replace temp macro whole_number(number) as case
    when abs(number) < 9007199254740992 and number = trunc(number) then number::bigint::varchar
end;

-- pandas writes 70001 as 70001.0, and Spark 12345678 as 1.2345678E7. An object or a list is no
-- identifier, and 1.23457E+11 is one that a spreadsheet has rounded.
create or replace temp macro unusual_id(cell) as case
    when regexp_full_match(cell, '-?(0|[1-9]\d*)\.0|-?[1-9]\.\d+E([7-9]|[1-9]\d)')
        then whole_number(try_cast(cell as double))
    when prefix(cell, '{"') then mongo_value(cell, 'oid|uuid|numberLong|numberInt')
    when prefix(cell, '["') or regexp_full_match(cell, '\[[\d, ]*\]') then null
    when not regexp_full_match(cell, '-?\d([.,]\d+)?[eE]\+\d\d') then cell
end;

create or replace temp macro parse_id(raw) as case
    when is_plain_id(raw) then composed(raw)
    when raw != 'NaN'
        then list_transform([trimmed(composed(raw))], lambda cell: unusual_id(cell))[1]
end;

-- A full stop that was typed after a word is not part of it.
create or replace temp macro parse_label(raw) as lower(case
    when is_plain_label(raw) then composed(raw)
    when raw is not null then trimmed(rtrim(trimmed(composed(raw)), '.'))
end);

create or replace temp macro parse_word(raw) as regexp_replace(
    parse_label(regexp_replace(raw, '([a-z])([A-Z])', '\1_\2', 'g')), '[\s.-]+', '_', 'g'
);

-- An object's members, by the key that any spelling of their names shares.
create or replace temp macro members(object_text) as try(map_from_entries(list_transform(
    json_keys(object_text),
    lambda k: (
        name_key(k),
        json_extract_string(object_text, '/' || replace(replace(k, '~', '~0'), '/', '~1'))
    )
)));

create or replace temp macro violation(given) as struct_pack(
    policy_id := trimmed(composed(given['policyid'])),
    policy_name := trimmed(composed(given['policyname'])),
    enforcement_mode := parse_word(given['enforcementmode']),
    failure_mode := parse_word(given['failuremode'])
);

create or replace temp macro violation_list(raw) as list_sort(list_transform(
    list_transform(json_extract_string(raw, '$[*]'), lambda item: members(item)),
    lambda given: violation(given)
));

create or replace temp macro parse_violations(raw) as case
    when raw = '[]' then []
    when regexp_matches(decoded(raw), '^\s*\[\s*("?\{|\])') then try(violation_list(decoded(raw)))
end;

create or replace temp macro settled_as(status_text) as case
    when status_text ilike '%settled%' then name_key(status_text) = 'settledithappened'
end;

-- The status that ProofLedger's SDK gives an outcome that has none.
create or replace temp macro implied_status(needs_review, success) as case
    when needs_review then 'awaiting_human_review'
    when success then 'success'
    when not success then 'failure'
    else 'pending'
end;

create or replace temp macro closing_brackets(line) as
2 * strlen(line) - strlen(replace(line, ']', '')) - strlen(replace(line, '}', ''));

-- A line that is no object, or that has enough brackets to be nested too deep.
create or replace temp macro is_odd_line(line, nesting) as case
    when line is null or not prefix(line, '{') then true
    when strlen(line) <= 2 * nesting then false
    else closing_brackets(line) > nesting
end;

-- A cell of JSON with enough brackets that its row may be nested too deep.
create or replace temp macro may_nest_deeper(cell, nesting) as case
    when strlen(cell) > nesting
        then ascii(cell) in (91, 123) and closing_brackets(cell) + 3 > nesting
end;
