-- How many of the period's actions have a conclusive record, and how many rest on evidence.
-- grain: one row
-- report: confirmationCoverage
--   coverage_pct: 100 × confirmed / total.
--   confirmed: Actions not recorded as `effect_unconfirmed`, or confirmed by a resolution.
--   unevidenced_success: Successes that name no observed effect.
--   evidenced_pct: 100 × (confirmed − unevidenced successes) / total.
--   unconfirmed: Total − confirmed.
--   total: Actions that ran: `success`, `error`, `timeout` or `effect_unconfirmed`.
--   backlog: Unconfirmed actions with no resolution of any basis.
--   scope: `organization` or `agent`.
--   window_from: The period's first millisecond, in UTC.
--   window_to: The period's last millisecond, in UTC.

select
    coverage_pct,
    confirmed,
    unevidenced_success,
    evidenced_pct,
    unconfirmed,
    total,
    backlog,
    if(getvariable('agent') is null, 'organization', 'agent') as scope,
    iso(getvariable('period_start')) as window_from,
    iso(getvariable('period_end') - to_milliseconds(1)) as window_to
from coverage_groups
where is_current and level = 'all'
