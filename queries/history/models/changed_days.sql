-- The signed days that have lost something, where neither the reach nor our reading explains it.
-- grain: a report and a day
-- build: table

with losses as (
    select
        report,
        day,
        count(*) as lost_count,
        min(id) as lost_id,
        bool_or(is_rewritten) as has_rewritten
    from revisited_actions
    left join reached_days using (report, day)
    where is_rewritten or (not is_held and timestamp between reached_from and reached_to)
    group by report, day
),

shortfalls as (
    select
        report, day, counts, more, lost_id, has_rewritten,
        if(is_whole, fewer, 0) as short_count,
        coalesce(lost_count, 0) as lost_actions
    from revisited_days
    left join reached_days using (report, day)
    left join losses using (report, day)
    where short_count > 0 or lost_actions > 0
),

-- The very files that were signed have lost nothing, however they are read today.
same_files as (
    select report
    from signed_reports
    where
        list_has_all(
            (select list(sha256) from stored.files where kind in ('traces', 'spans')), digests
        )
),

-- A rejected row has no day. It may be any missing trace of a report that its file bears on.
rejects as (
    select report, sum(rejected) as rejected_now
    from (select distinct report, file from revisited_tally) as bearing
    inner join stored.files on bearing.file = files.label and files.kind in ('traces', 'spans')
    group by report
)

select report, day, counts, lost_actions, lost_id
from shortfalls
anti join same_files using (report)
inner join signed_reports using (report)
left join rejects using (report)
qualify
    has_rewritten
    or (short_count > 0 and more > 0)
    or sum(greatest(short_count, lost_actions)) over (partition by report)
    > coalesce(rejected_now, 0) - rejected
