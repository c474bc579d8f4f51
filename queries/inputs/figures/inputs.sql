-- Each file that was read, with its digest. Rows = loaded + duplicates + rejected.
-- grain: a file, or a sheet or list in one
-- order: name, sha256, loaded desc
-- report: inputs
--   name: The file's name, relative to its source.
--   sha256: The SHA-256 digest of the file's bytes.
--   kind: The kind of record.
--   rows: Rows that are not empty.
--   loaded: Rows that count.
--   duplicates: Rows that repeat a record.
--   rejected: Bad rows and conflicts.

select name, sha256, kind, row_count as rows, loaded, duplicates, rejected
from stored.files
