-- The files of a warehouse whose rows are not those that it counted when it was last loaded.

with standings as (
    {standings}
    union all
    select file_id, 'bad' as standing, count(*) as copies from {stored}.bad_rows group by all
),

held as (
    select
        file_id,
        sum(if(standing in ('merged', 'undated'), 0, copies)) as row_count,
        sum(if(standing is null or standing = 'merged', copies, 0)) as loaded,
        sum(if(standing in ('bad', 'conflict'), copies, 0)) as rejected
    from standings
    group by file_id
)

select coalesce(files.name, 'a file that it does not list') as name
from {stored}.files
full join held using (file_id)
where
    files.row_count is distinct from coalesce(held.row_count, 0)
    or files.loaded is distinct from coalesce(held.loaded, 0)
    or files.rejected is distinct from coalesce(held.rejected, 0)
    or files.duplicates is distinct from files.row_count - files.loaded - files.rejected
order by name
