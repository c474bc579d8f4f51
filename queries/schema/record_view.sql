select {columns}, files.label as file, kept.row
from stored.{kind} as kept
left join stored.files using (file_id)
where kept.standing is null or kept.standing = 'merged'
