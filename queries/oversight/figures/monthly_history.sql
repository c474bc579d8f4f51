-- The headline figures of up to twelve reports: the earlier ones as they were signed, and this one.
-- grain: a report's period
-- order: period_start
-- report: history
--   period: The period's label.
--   period_start: Its first instant.
--   result: The report's conclusion. Null for one of version 0.1.0, which drew none.
--   contradicted: Actions whose resolutions disagree. Null if no resolutions were supplied.

with earlier as (
    select
        unnest(from_json(coalesce(getvariable('earlier_months'), '[]'), '[{
            "period": "varchar", "periodStart": "timestamptz", "result": "varchar",
            "total": "bigint", "confirmed": "bigint", "unevidencedSuccess": "bigint",
            "coveragePct": "decimal(4, 1)", "evidencedPct": "decimal(4, 1)",
            "backlog": "bigint", "contradicted": "bigint"
        }]'), recursive := true)
),

months as (
    select
        getvariable('period_label')::varchar as period,
        getvariable('period_start') as period_start,
        conclusion.result,
        own.total,
        own.confirmed,
        own.unevidenced_success,
        own.coverage_pct,
        own.evidenced_pct,
        own.backlog,
        if(
            exists (from stored.files where kind = 'resolutions' and row_count > 0),
            own.contradicted,
            null
        ) as contradicted
    from coverage_groups as own
    cross join conclusion
    where own.is_current and own.level = 'all'
    union all
    select * from earlier
)

select * from months
where period_start <= getvariable('period_start')
qualify row_number() over (order by period_start desc) <= 12
