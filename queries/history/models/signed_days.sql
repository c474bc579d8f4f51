-- The days of those reports, each in its report's time zone. The program fills it.
-- grain: a report and a day
-- build: given
--   ends_at: The start of the next day, or just after the as-of of the report if that came first.

create temp table signed_days (
    report integer,
    day date,
    starts_at timestamptz,
    ends_at timestamptz,
    counts map (varchar, bigint),
    first_at timestamptz,
    last_at timestamptz
)
