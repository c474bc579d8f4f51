-- What each file's own values show of its date order and decimal mark. A file that shows both, or
-- neither, settles nothing.

with texts as ({texts}),

cells as (
    select
        table_index,
        trimmed(unnest([{times}])) as moment,
        bare_amount(unnest([{amounts}])) as digits
    from texts
),

signs as (
    select
        table_index,
        -- With a two-digit year, 26/09/30 could also start with the year.
        bool_or(regexp_matches(moment, '^(1[3-9]|2\d|3[01])[-/. ]+\d\d?[-/. ]+\d\d\d\d'))
            as day_first,
        bool_or(regexp_matches(moment, '^(0?\d|1[0-2])[-/. ]+(1[3-9]|2\d|3[01])[-/. ]'))
            as month_first,
        bool_or(shows_whole_float(moment)) as whole_floats,
        bool_or(shows_comma(digits)) as has_comma,
        bool_or(
            shows_comma(translate(digits, '.,', ',.'))
            or (not {is_regional} and regexp_full_match(digits, '-?\d+\.\d+'))
        ) as has_point
    from cells
    group by table_index
)

select
    table_index,
    case
        when day_first != month_first then if(day_first, 'day_first', 'month_first')
        when whole_floats then 'whole_floats'
    end as date_order,
    case when has_comma != has_point then if(has_comma, 'comma', 'point') end as decimal_mark,
    has_point
from signs;
