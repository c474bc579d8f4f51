-- The signed days that the exports reach over: the anchors, and the holes that no missing export
-- explains. The period of this report is the last anchor.
-- grain: a report and a day with a signed trace
-- build: table
--   reached_from: Where the reach starts within the day, if that is known. `reached_to` is its end.

with file_spans as (
    select file, min(timestamp) as file_from, max(timestamp) as file_to
    from rated_records
    where is_in_scope
    group by file
),

signed_digests as (
    select unnest(digests) as sha256 from signed_reports
),

new_files as (
    select label as file from stored.files anti join signed_digests using (sha256)
),

neighboured as (
    select
        *,
        min(starts_at) over whole as report_start,
        count(*) filter (is_anchor) over whole as anchors,
        last_value(
            if(is_anchor, struct_pack(report, ends_at, main_file), null) ignore nulls
        ) over (order by starts_at, report) as prior_anchor,
        last_value(
            if(is_anchor, struct_pack(report, starts_at), null) ignore nulls
        ) over (order by starts_at desc, report desc) as next_anchor,
        coalesce(next_anchor['starts_at'], getvariable('period_start')) as resumes_at
    from anchored_days
    window whole as (partition by report)
),

judged as (
    select
        neighboured.*,
        is_anchor or coalesce(
            -- One file goes on past the hole.
            file_to >= resumes_at
            or (prior_anchor is not null and anchors > 0 and (
                -- The hole is short, or lies within a month that is mostly there.
                micros_between(prior_anchor['ends_at'], resumes_at) <= 169 * 3600000000
                or (
                    prior_anchor['report'] = report and next_anchor['report'] = report
                    and 2 * anchors >= report_days
                )
                -- The month's own export was replaced by one that ends early.
                or (
                    prior_anchor['report'] = report
                    and file in (select new_files.file from new_files)
                    and micros_between(file_from, report_start) < 169 * 3600000000
                )
            )),
            false
        ) as is_reached,
        -- An export may end within a day, unless its file goes on.
        file_to >= ends_at as goes_on,
        -- 0.1.0 did not sign when a day starts, so its file must start before it.
        not is_marked and file_from < starts_at as starts_before
    from neighboured
    left join file_spans on prior_anchor['main_file'] = file
),

bounded as (
    select
        *,
        if(
            not is_anchor or starts_before or lag(is_reached, 1, false) over in_order,
            starts_at,
            held_from
        ) as reached_from,
        if(
            not is_anchor or goes_on or coalesce(
                lead(is_reached) over in_order,
                micros_between(ends_at, getvariable('period_start')) <= 169 * 3600000000
            ),
            ends_at,
            held_to
        ) as reached_to
    from judged
    window in_order as (order by starts_at, report)
)

select
    report,
    day,
    reached_from,
    reached_to,
    (has_first or reached_from = starts_at) is true
    and (has_last or reached_to = ends_at) is true as is_whole
from bounded
where is_reached
