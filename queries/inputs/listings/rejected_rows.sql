-- The bad rows and conflicts that `--accept-rejects` left out.
-- grain: a row of a file
-- order: file, row
--   field: The field at fault.
--   cause: What is wrong with it.
--   kind: The kind of record.

with rejected as (
    select file_id, row, field, cause from stored.bad_rows
    union all
    select file_id, row, field, 'conflict' as cause from stored.conflicts
)

select files.kind, rejected.field, rejected.cause, files.label as file, rejected.row
from rejected
inner join stored.files using (file_id)
