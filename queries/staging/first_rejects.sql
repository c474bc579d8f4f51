-- The first few bad rows and conflicts, for an error message, each with the number of all of them.

with chosen as (
    select * from stored.files
    where file_id >= $first_file and (kind = 'audit_events' or not $events_only)
),

bad as (
    select
        files.kind,
        [struct_pack(label := files.label, row := bad_rows.row, file_id := file_id)] as places,
        bad_rows.field,
        bad_rows.cause,
        row_problems.found,
        null as record_id
    from stored.bad_rows
    inner join chosen as files using (file_id)
    left join row_problems using (file_id, row)
),

disputed as (
    select
        files.kind,
        min(struct_pack(label := files.label, row := conflicts.row, file_id := file_id), 3)
            as places,
        min(conflicts.field) as field,
        'conflict' as cause,
        null as found,
        conflicts.record_id
    from stored.conflicts
    inner join stored.files using (file_id)
    group by files.kind, conflicts.record_id
    having bool_or(file_id in (select chosen.file_id from chosen))
)

select *, (select sum(rejected) from chosen) as total
from (
    select * from bad
    union all
    select * from disputed
)
order by places
limit $shown;
