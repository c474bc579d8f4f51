-- A tool's result as JSON, from the forms in which instrumentations record it.

-- Strings, <objects>, tuples, calls such as UUID('…'), starts of calls, names, words and marks.
create or replace temp macro python_tokens(raw) as regexp_extract_all(
    raw,
    '(?s)b?''(?:[^''\\]|\\.)*''|b?"(?:[^"\\]|\\.)*"|<[^<>]*>|[\w.]*\((?:[\d''"-][^()]*)?\)'
    || '|[\w.]+\(|\w+=|[\w.+-]+|\S'
);

create or replace temp macro python_string(token) as '"' || regexp_replace(
    regexp_replace(
        replace(replace(replace(
            regexp_extract(token, '(?s)[''"](.*)[''"]', 1), '\\', '\u005c'
        ), '\''', ''''), '\x', '\u00'),
        '\\?"', '\\"', 'g'
    ),
    '\\U\w{8}|[\x00-\x1f]', ' ', 'g'
) || '"';

create or replace temp macro python_token(token) as case
    when token in ('{', '}', '[', ']', ',', ':') then token
    when token in ('True', 'False', 'true', 'false') then lower(token)
    when regexp_matches(token, '[''"][)>]?$') then python_string(token)
    when suffix(token, '(') then '{'
    when token = ')' then '}'
    when suffix(token, '=') then ',"' || token[:-2] || '":'
    when json_valid(token) then token
    else 'null'
end;

-- A call with named arguments becomes an object. Pydantic prints them with no call around them.
create or replace temp macro python_json(raw) as regexp_replace(
    regexp_replace(
        array_to_string(list_transform(
            python_tokens(if(regexp_matches(raw, '^\w+='), 'model(' || raw || ')', raw)),
            lambda token: python_token(token)
        ), ''),
        '([{,]),"', '\1"', 'g'
    ),
    '([{,])(-?\d+):', '\1"\2":', 'g'
);

create or replace temp macro as_document(raw) as case
    when json_valid(raw) then raw
    when regexp_matches(raw, '^\s*([\[{(]|[\w.]+[(=])') then try(python_json(raw)::json::varchar)
end;

-- What a JSON string holds, or MCP's content, or a framework's message.
create or replace temp macro enclosed(document) as case
    when document is not null then list_transform(
        [list_filter(
            try(json_extract_string(document, [
                '/structuredContent', '/structured_content', '/content/0/text', '/0/text', '/text',
                '/content', '/data/content', '/kwargs/content', '/output', '/result',
                '/response', '/0'
            ])) || [if(prefix(document, '"'), try(document ->> '$'), null)],
            lambda held: regexp_matches(held, '^\s*([\[{("]|[\w.]+[(=])')
        )[1]],
        lambda held: as_document(held)
    )[1]
end;

create or replace temp macro result_pointer(path) as
'/' || replace(replace(path, '~', '~0'), '/', '~1');

-- Only a short, single value: anything more would be the result itself. A key may hold a dot.
create or replace temp macro result_field(layers, path) as list_filter(
    list_transform(layers, lambda layer: trim(coalesce(
        try(layer ->> replace(result_pointer(path), '.', '/')), try(layer ->> result_pointer(path))
    ))),
    lambda found: length(found) between 1 and 255 and left(found, 1) not in ('{', '[')
)[1];
