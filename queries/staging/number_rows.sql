-- Rows arrive in file order, each holding the number of its file's first row. Counting from the
-- row id afterwards lets the files be read in parallel.

update stored.{kind} as staged
set row = staged.row + staged.rowid - starts.first_rowid
from (
    select file_id, min(rowid) as first_rowid
    from stored.{kind}
    where file_id >= {first_file}
    group by file_id
) as starts
where staged.file_id = starts.file_id;
