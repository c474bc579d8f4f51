-- Bad rows with the value at fault, for this run's error message only.

create temp table row_problems (
    file_id integer, row bigint, field varchar, cause varchar, found varchar
);
