select {columns}, files.label as file, kept.row
from stored.{kind} as kept
-- Grouped, so that DuckDB drops the join when `file` is not read.
left join (select file_id, min(label) as label from stored.files group by file_id) as files
    using (file_id)
where kept.standing is null or kept.standing = 'merged'
