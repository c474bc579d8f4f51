-- What is stored beside one table for each kind of record.

create schema stored;

create table stored.files (
    file_id integer,
    name varchar,
    sha256 varchar,
    kind varchar,
    declared_total bigint,
    -- The name, with the start of the digest where several files share it.
    label varchar,
    row_count bigint,
    loaded bigint,
    duplicates bigint,
    rejected bigint
);

-- A file, or a sheet or list in one (`part`), that was given and not read.
create table stored.passed_over (
    name varchar, sha256 varchar, part varchar, reason varchar, holds_rows boolean
);

-- A bad row's values are not kept: in a shifted row, any of them could be a prompt.
create table stored.bad_rows (file_id integer, row bigint, field varchar, cause varchar);

create table stored.conflicts (file_id integer, row bigint, record_id varchar, field varchar);

-- The linter reads `merges` as a keyword.
create table stored.merges (file_id integer, row bigint, record_id varchar);  -- noqa: PRS

-- Filled only where one of several organizations is set apart: a row for each kind that was given.
create table stored.unplaced (kind varchar, records bigint);
