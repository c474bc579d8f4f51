-- Reconciles each file: rows = loaded + duplicates + rejected. A merged row is no row of the
-- file, but it stands in for one that is marked as a duplicate.

update stored.files as listed
set
    row_count = counts.loaded + counts.duplicates + counts.rejected,
    loaded = counts.loaded,
    duplicates = counts.duplicates,
    rejected = counts.rejected,
    label = counts.label
from (
    with standings as (
        {standings}
        union all
        select file_id, 'bad' as standing, count(*) as copies from stored.bad_rows group by all
    ),

    tallies as (
        select
            file_id,
            sum(if(standing is null or standing = 'merged', copies, 0)) as loaded,
            sum(case standing when 'duplicate' then copies when 'merged' then -copies else 0 end)
                as duplicates,
            sum(if(standing in ('bad', 'conflict'), copies, 0)) as rejected
        from standings
        group by file_id
    )

    select
        file_id,
        coalesce(tallies.loaded, 0) as loaded,
        coalesce(tallies.duplicates, 0) as duplicates,
        coalesce(tallies.rejected, 0) as rejected,
        if(
            count(distinct sha256) over (partition by name) > 1,
            name || ' #' || left(sha256, 8),
            name
        ) as label
    from stored.files
    left join tallies using (file_id)
) as counts
where listed.file_id = counts.file_id;
