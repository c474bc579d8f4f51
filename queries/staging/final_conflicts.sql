-- Two final statuses that no time puts in order are a conflict, and so is every other version of
-- a record that is in conflict.

create or replace temp table disputed as
with finals as (
    select {subject}, status, updated_at, organization_id
    from stored.{kind}
    where
        coalesce(standing, 'merged') = 'merged'
        and {progress} = 10
        and {subject} in (select {subject} from stored.{kind} group by all having count(*) > 1)
)

select one.{subject} as record_id, 'status' as field
from finals as one
inner join finals as other on one.{subject} = other.{subject} and one.status < other.status
where
    coalesce(one.updated_at = other.updated_at, true)
    and coalesce(one.organization_id = other.organization_id, true)
union
select record_id, field
from stored.conflicts
semi join stored.files on conflicts.file_id = files.file_id and files.kind = '{kind}';

delete from stored.{kind}
where standing = 'merged' and {subject} in (select record_id from disputed);

insert into stored.conflicts
select kept.file_id, kept.row, disputed.record_id, min(disputed.field) as field
from stored.{kind} as kept
inner join disputed on kept.{subject} = disputed.record_id
where kept.standing is distinct from 'conflict'
group by all;

update stored.{kind} set standing = 'conflict'
where {subject} in (select record_id from disputed);
