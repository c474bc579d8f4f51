-- The files with a row that cannot be read, and so cannot be placed in a period.

select distinct name, sha256
from stored.files
semi join stored.bad_rows using (file_id)
order by name, sha256
