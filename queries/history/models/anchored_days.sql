-- The signed days, and whether the exports plainly go over each again. A few stray rows, such as
-- those of a late file, do not show that.
-- grain: a report and a day with a signed trace
-- build: table
--   is_anchor: Half of it is there, and so is a day near it, or it is too much to be stray rows.

with halves as (
    select
        *,
        2 * held_count >= signed_count as has_half,
        sum(signed_count) over whole as report_count,
        count(*) over whole as report_days,
        count(*) filter (2 * held_count >= signed_count) over whole as half_days
    from revisited_days
    where signed_count > 0
    window whole as (partition by report)
),

recognised as (
    select
        *,
        -- A late row may happen to have the time of a signed one.
        is_unlike and held_count <= 2 and 3 * signed_count < report_count as may_be_stray,
        has_half and (
            (coalesce(held_from, held_to) is not null and not may_be_stray)
            or (not is_marked and held_count >= signed_count and not may_be_stray)
            or (half_days >= 5 and 4 * half_days >= 3 * report_days)
        ) as is_held
    from halves
)

select
    *,
    case
        when not is_held then has_first and lead(is_held, 1, false) over in_order
        else
            count(*) filter (is_held) over (in_order rows between 2 preceding and 2 following) > 1
            or 3 * signed_count >= report_count
            or (held_count >= 5 and has_first and has_last)
    end as is_anchor
from recognised
window in_order as (order by starts_at, report)
