-- Each signed day beside what the exports now hold for it.
-- grain: a report and a day
-- build: table
--   fewer: What its counts have lost. `more` is what they have gained.
--   held_from: The time of the first signed trace that is seen to be there. `held_to` is the last.
--   is_unlike: No listed action is there, though it had one or has no trace of a signed status.
--   main_file: The file with the most traces of the day.

with entries as (
    select report, day, unnest(map_entries(counts), recursive := true) from signed_days
),

signed as (
    select report, day, if(compared = 'status', key, compared) as counted_as, sum(value) as was
    from entries
    inner join signed_reports using (report)
    group by all
),

held as (
    select report, day, counted_as, sum(trace_count) as held_now, sum(spanless_count) as spanless
    from revisited_tally
    group by all
),

paired as (
    select
        report, day, counted_as,
        coalesce(was, 0) as signed_count,
        coalesce(held_now, 0) as held_count,
        greatest(signed_count - held_count, 0) as fewer,
        greatest(coalesce(spanless, 0) - signed_count, 0) as more
    from signed
    full join held using (report, day, counted_as)
),

compared_days as (
    select
        report,
        day,
        sum(signed_count) as signed_count,
        sum(held_count) as held_count,
        sum(fewer) as fewer,
        sum(more) as more,
        string_agg(
            counted_as || ' ' || signed_count || ' signed, ' || held_count || ' now', '; '
            order by counted_as
        ) filter (fewer + more > 0) as counts
    from paired
    group by report, day
),

by_file as (
    select
        report, day, file,
        sum(trace_count) as in_file,
        sum(outside_count) as outside_count,
        bool_or(has_first) as has_first,
        bool_or(has_last) as has_last
    from revisited_tally
    group by all
),

marks as (
    select
        report,
        day,
        arg_max(file, (in_file, file)) as main_file,
        sum(outside_count) as outside_count,
        bool_or(has_first) as has_first,
        bool_or(has_last) as has_last
    from by_file
    group by report, day
),

listed as (
    select
        report,
        day,
        min(timestamp) filter (is_held) as first_listed,
        max(timestamp) filter (is_held) as last_listed
    from revisited_actions
    group by report, day
)

select
    compared_days.*,
    starts_at,
    ends_at,
    main_file,
    coalesce(outside_count, 0) as outside_count,
    last_at is not null as is_marked,
    first_listed is null and (listed.day is not null or more = held_count) as is_unlike,
    has_first is true as has_first,
    has_last is true as has_last,
    least(if(has_first, first_at, null), first_listed) as held_from,
    greatest(if(has_last, last_at, null), last_listed) as held_to
from compared_days
inner join signed_days using (report, day)
left join marks using (report, day)
left join listed using (report, day)
where is_known(ends_at)
