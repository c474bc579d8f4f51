-- Joins each sent outcome to its twin, and dates those with no time. The rows as read stay as they
-- are, and merged rows stand in for them, so that a later load can conclude otherwise.

create or replace temp table gains as
with live as (
    select * from stored.outcomes where coalesce(standing, 'merged') = 'merged'
),

run_times as (
    select run_id, coalesce(ended_at, started_at) as run_time
    from stored.runs
    where coalesce(standing, 'merged') = 'merged'
),

lacking as (
    select id, max(completed_at) as own_time, max(run_id) as run_id
    from live
    anti join twins on live.id = twins.sent_id
    group by id
    having count(completed_at) < count(*) or id in (select twins.id from twins)
)

select
    lacking.id,
    twins.sent_id,
    coalesce(lacking.own_time, sent.completed_at, run_times.run_time) as completed_at,
    sent.task_type,
    sent.cost_usd,
    sent.value_currency,
    sent.success,
    sent.human_review_required
from lacking
left join twins using (id)
left join live as sent on twins.sent_id = sent.id
left join run_times on lacking.run_id = run_times.run_id;

insert into stored.outcomes
select * replace ('merged' as standing)
from stored.outcomes
where standing is null and id in (select gains.id from gains);

create or replace temp table replaced as
select id, completed_at is null as is_undated, is_undated as is_gone from gains
union all
select sent_id, completed_at is null, true from gains where sent_id is not null;

delete from stored.outcomes
where standing = 'merged' and id in (select replaced.id from replaced where replaced.is_gone);

update stored.outcomes as kept
set standing = if(replaced.is_undated, 'undated', 'duplicate')
from replaced
where kept.id = replaced.id and kept.standing is distinct from 'merged';

update stored.outcomes as kept
set
    completed_at = coalesce(kept.completed_at, gains.completed_at),
    task_type = coalesce(kept.task_type, gains.task_type),
    cost_usd = coalesce(kept.cost_usd, gains.cost_usd),
    value_currency = coalesce(kept.value_currency, gains.value_currency),
    success = coalesce(kept.success, gains.success),
    human_review_required = coalesce(kept.human_review_required, gains.human_review_required)
from gains
where kept.id = gains.id and kept.standing = 'merged';

delete from stored.bad_rows
where cause = 'no_time';

insert into stored.bad_rows by name
select file_id, row, 'completedAt' as field, 'no_time' as cause
from stored.outcomes
where standing = 'undated';

-- The linter reads `merges` as a keyword.
delete from stored.merges  -- noqa: PRS
where (file_id, row) in (select (file_id, row) from stored.outcomes where standing = 'undated');
