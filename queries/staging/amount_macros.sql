-- Text to exact amounts. `mark` is the file's decimal mark: point, comma, or, while the file has
-- not shown it, likely_point or unknown. Then whatever could be read two ways is not read.

create temp macro bare_amount(raw) as
regexp_replace(raw, '^\s*(US)?\$|(USD|\$)\s*$|[\s\pZ''’]', '', 'g');

create temp macro as_amount(digits) as try_cast(digits as decimal(26, 12));

create temp macro grouped_amount(digits, mark) as case
    when mark = 'comma'
        then case
            when regexp_full_match(digits, '-?([1-9]\d{0,2}(\.\d{3})+|\d+)(,\d+)?([eE][+-]?\d+)?')
                then as_amount(replace(replace(digits, '.', ''), ',', '.'))
        end
    when mark = 'point' and regexp_full_match(digits, '-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?')
        then as_amount(replace(digits, ',', ''))
    when mark != 'unknown' or not regexp_full_match(digits, '-?[1-9]\d{0,2}\.\d{3}')
        then as_amount(digits)
end;

create temp macro parse_amount(raw, mark) as coalesce(
    case when mark in ('point', 'likely_point') then as_amount(raw) end,
    case
        when prefix(raw, '{') then as_amount(mongo_value(raw, 'number(?:Decimal|Double|Long|Int)'))
        when raw is not null then grouped_amount(bare_amount(raw), mark)
    end
);

-- An amount that makes sense only with a decimal comma: 0,123 or 12,5 or 1.234,5 or 1.234.567.
create temp macro shows_comma(digits) as regexp_full_match(
    digits,
    '-?((0|\d{4,}),\d+|\d+,(\d\d?|\d{4,})|\d+(\.\d{3})+,\d+|\d+(\.\d{3}){2,})([eE][+-]?\d+)?'
);
