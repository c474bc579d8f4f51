-- A review status tells versions apart, so they were not compared as copies. A review may change
-- the verdict, but no other fact, and it is decided once.

create or replace temp table disputed as
with versions as (
    select
        id,
        case
            when list_has_all(list(human_review_status), ['approved', 'rejected'])
                then 'humanReviewStatus'
            when min(agent_id) != max(agent_id) then 'agentId'
            when min(completed_at) != max(completed_at) then 'completedAt'
            when min(verification_method) != max(verification_method) then 'verificationMethod'
            when min(task_type) != max(task_type) then 'taskType'
            when min(run_id) != max(run_id) then 'runId'
            when min(business_value_estimate) != max(business_value_estimate)
                then 'businessValueEstimate'
            when min(value_currency) != max(value_currency) then 'valueCurrency'
            when min(cost_usd) != max(cost_usd) then 'costUsd'
        end as field
    from stored.outcomes
    where
        coalesce(standing, 'merged') = 'merged'
        and id in (select copies.id from stored.outcomes as copies group by all having count(*) > 1)
    group by id, status, updated_at
    having count(*) > 1 and count(human_review_status) > 0 and count(distinct organization_id) < 2
)

select id, min(field) as field from versions where field is not null group by id;

-- The linter reads `merges` as a keyword.
delete from stored.merges  -- noqa: PRS
where (file_id, row) in (select (file_id, row) from stored.outcomes semi join disputed using (id));

delete from stored.outcomes
where standing = 'merged' and id in (select disputed.id from disputed);

insert into stored.conflicts by name
select file_id, row, id as record_id, disputed.field
from stored.outcomes
inner join disputed using (id);

update stored.outcomes set standing = 'conflict'
where id in (select disputed.id from disputed);
