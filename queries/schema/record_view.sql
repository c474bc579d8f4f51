-- Grouped, so that DuckDB drops the join when `file` is not read.
with labels as (select file_id, min(label) as label from stored.files group by file_id)

select {columns}, labels.label as file, kept.row
from stored.{kind} as kept
left join labels using (file_id)
where kept.standing is null or kept.standing = 'merged'
