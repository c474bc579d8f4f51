-- Compact JSON with Python's spaces. If a space lands in a string, the text is no longer the same
-- value, and must not be hashed in its place.
create temp macro respaced(compact) as replace(replace(compact, '":', '": '), ',"', ', "');

create temp macro code_point_escape(point) as case
    when point < 65536 then printf('\u%04x', point)
    else printf('\u%04x\u%04x', 55232 + point // 1024, 56320 + point % 1024)
end;

create temp macro ascii_escaped(line) as case  -- noqa: PRS
    when strlen(line) = length(line) then line
    else
        list_reduce(
            list_distinct(regexp_extract_all(line, '[^ -~]')),
            lambda done, c: replace(done, c, code_point_escape(unicode(c))),
            line
        )
end;

create temp macro spaced(compact) as list_transform(
    [compact], lambda c: if(json(respaced(c))::varchar = c, ascii_escaped(respaced(c)), null)
)[1];
