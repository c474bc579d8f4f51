-- Each file, sheet or list that was among the sources and was not read.
-- grain: a file, or a sheet or list in one
-- order: name, part nulls first, sha256, reason
-- report: passedOver
--   name: The file's name, relative to its source.
--   sha256: The SHA-256 digest of the file's bytes. Null for a tool's folder or a warehouse.
--   reason: Why it was not read.
--   part: The sheet or list. Null for a whole file.
--   holds_rows: It has rows of data, which are in no figure.

select name, sha256, reason, part, coalesce(bool_or(holds_rows), false) as holds_rows
from stored.passed_over
group by name, sha256, reason, part
