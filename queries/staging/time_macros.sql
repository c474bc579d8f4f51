-- Text to instants. A bare cast is not enough: it takes 26-09-01 for the year 26.

create temp macro calendar_day(day_text, date_order) as coalesce(
    case
        when regexp_matches(day_text, '^\d{4}') then try_strptime(day_text, ['%Y %m %d', '%Y%m%d'])
        when regexp_matches(day_text, '[A-Z].* \d{4}$')
            then try_strptime(day_text, ['%d %b %Y', '%d %B %Y', '%b %d %Y', '%B %d %Y'])
        when date_order = 'day_first' then try_strptime(day_text, ['%d %m %y', '%d %m %Y'])
        when date_order = 'month_first' then try_strptime(day_text, ['%m %d %y', '%m %d %Y'])
    end,
    case
        when try_strptime(day_text, '%d %m %Y') = try_strptime(day_text, '%m %d %Y')
            then try_strptime(day_text, '%d %m %Y')
    end
);

create temp macro clock_hour(hour_text, half) as case
    when half = '' then coalesce(try_cast(hour_text as integer), 0)
    when try_cast(hour_text as integer) between 1 and 12
        then try_cast(hour_text as integer) % 12 + if(half = 'PM', 12, 0)
end;

create temp macro time_parts(raw) as regexp_extract(
    regexp_replace(upper(trimmed(raw)), '^(\d{8})T(\d\d)(\d\d)(\d\d)', '\1T\2:\3:\4'),
    '^(?:(?:MON|TUE|WED|THU|FRI|SAT|SUN)[A-Z]*,? )?(\d{8}|\w+[-/., ]+\w+[-/., ]+\d+)'
    || '(?:(?:T|,? +| AT | @ )(\d\d?)(:\d\d(?::\d\d(?:[.,]\d+)?)?)\pZ?([AP]M)?'
    || ' ?(?:Z|UTC|GMT)?([+-](?:0\d|1[0-4])(?::?[0-5]\d)?)?)?$',
    ['day', 'hour', 'rest', 'half', 'zone']
);

create temp macro assembled_time(parts, date_order) as try_cast(
    strftime(
        calendar_day(regexp_replace(parts['day'], '[-/., ]+', ' ', 'g'), date_order), '%Y-%m-%d '
    )
    || clock_hour(parts['hour'], parts['half'])
    || rpad(replace(parts['rest'], ',', '.'), greatest(len(parts['rest']), 6)::integer, ':00')
    || parts['zone'] as timestamptz
);

create temp macro spelled_time(raw, date_order) as list_filter(
    list_transform([time_parts(raw)], lambda parts: assembled_time(parts, date_order)),
    lambda moment: year(moment) between 1970 and 2199
)[1];

-- MongoDB's {"$date": …} holds ISO 8601 or milliseconds, which may be a {"$numberLong": …}.
create temp macro mongo_time(raw) as coalesce(
    try_cast(
        regexp_extract(
            mongo_value(raw, 'date'), '^(?:19[7-9]|2[01]\d)\d-\d\d-\d\dT.*', 0
        ) as timestamptz
    ),
    make_timestamptz(1000 * try_cast(regexp_extract(
        regexp_replace(raw, '\s', '', 'g'),
        '^\{"\$date":(?:\{"\$numberLong":")?([1-6]\d{12})(?:"\})?\}$',
        1
    ) as bigint))
);

-- A program writes every digit that a float has, and drops only zeros. A spreadsheet (E+) rounds,
-- as does printf, to seven digits or fewer.
create temp macro shows_whole_float(raw) as regexp_full_match(
    raw, ' *[1-6]\.(\d{7,}(e\+?|E)|\d{12,}E\+)(0?9|12|15|18) *'
);

-- Seconds to nanoseconds differ only in the exponent. A short one such as 1.788e+18 is read if
-- its file shows that no digits were dropped: `date_order` is then whole_floats.
create temp macro float_time(raw, date_order) as case
    when shows_whole_float(raw) or (date_order = 'whole_floats' and not contains(raw, 'E+'))
        then make_timestamptz(
            (regexp_extract(raw, '[\d.]+')::decimal(18, 15) * 1000000000000000::hugeint)::bigint
        )
end;

create temp macro is_plain_time(raw) as
raw like '20__-__-__T__:__:__%Z' or regexp_full_match(
    raw, '20\d\d-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d+)?([+-](0\d|1[0-4])(:?[0-5]\d)?)?'
);

create temp macro parse_time(raw, date_order) as case
    when is_plain_time(raw) then try_cast(raw as timestamptz)
    when regexp_full_match(raw, ' *[1-6]\d{9}(\.\d+)? *')
        then make_timestamptz((raw::decimal(18, 6) * 1000000::hugeint)::bigint)
    when regexp_full_match(raw, ' *[1-6]\d{12}(\.\d+)? *')
        then make_timestamptz((raw::decimal(18, 3) * 1000::hugeint)::bigint)
    when regexp_full_match(raw, ' *[1-6]\d{15}(\.\d+)? *')
        then make_timestamptz(raw::decimal(18, 0)::bigint)
    when regexp_full_match(raw, ' *[1-6]\d{18} *') then make_timestamptz(raw::bigint // 1000)
    -- A float of this size lies a little to either side of the time that it was made from.
    when regexp_full_match(raw, ' *[1-6]\d{18}\.0+ *')
        then make_timestamptz((raw::decimal(19, 0)::bigint + 500) // 1000)
    when regexp_full_match(raw, ' *[1-6](\.\d+)?[eE]\+?(0?9|12|15|18) *')
        then float_time(raw, date_order)
    when prefix(raw, '{') then mongo_time(raw)
    when raw is not null then spelled_time(raw, date_order)
end;
