-- The rows that their keys cannot sort into records: they share an anchor, one has a value that
-- another lacks, and one has no full identity. Identified and fuller rows come first.

with mixed as (
    select *, json_array({anchor})::varchar as anchor_key
    from copies
    where hash({anchor}) in (
        select hash({anchor}) from copies
        group by all
        having
            ({has_gaps})
            and bool_or({lacks_identity})
            and min(record_key) != max(record_key)
            and count(distinct {origin}) >= {least_files}
    )
),

spelled as (
    select *, {lacks_identity} as is_loose, [{texts}] as cells from mixed
)

select anchor_key, copy_id, {origin} as source_id, record_key, is_loose, cells
from spelled
order by anchor_key asc, is_loose asc, list_count(cells) desc, cells asc, place asc;
