-- The files that this load added, with their counts.

select name, sha256, kind, row_count as rows, loaded, duplicates, rejected
from stored.files
where file_id >= $first
order by name, sha256;
