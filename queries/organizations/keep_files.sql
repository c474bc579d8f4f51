-- Copies what is known of the files, and counts what is unplaced. A file with nothing of the
-- organization keeps only its name and digest. A bad row's values are not kept, so it is placed
-- only where all other rows of its file have one home.

create temp table file_homes as
select
    file_id,
    if(count(home) = count(*), only_one(home), null) as home,
    bool_or(home is not distinct from getvariable('organization')) as has_ours,
    count(*) filter (home is distinct from getvariable('organization') and standing is null)
        as others
from homes
group by file_id;

create temp table unread_rows as
select bad_rows.*, files.kind, file_homes.home, file_homes.has_ours
from stored.bad_rows
inner join stored.files using (file_id)
left join file_homes using (file_id)
where cause != 'no_time';

insert into {own}.stored.bad_rows by name
select file_id, row, field, cause
from unread_rows
-- An unread line of a log may be an event of ours, so its chains are not called intact.
where home = getvariable('organization') or (kind = 'audit_events' and has_ours);

insert into {own}.stored.files by name
with marked as (
    select files.*, file_homes.others, coalesce(file_homes.has_ours, row_count = 0) as is_kept
    from stored.files
    left join file_homes using (file_id)
)

select
    * exclude (others, is_kept) replace (
        if(is_kept, kind, null) as kind,
        if(is_kept, declared_total, null)
        - coalesce(sum(others) filter (is_kept) over (partition by kind, declared_total), 0)
            as declared_total
    )
from marked;

insert into {own}.stored.passed_over select * from stored.passed_over;

insert into {own}.stored.unplaced
with every_row as (
    select kind, home from homes where standing is distinct from 'duplicate'
    union all
    select kind, home from unread_rows
)

select kind, count(*) - count(home) as records from every_row group by kind;
