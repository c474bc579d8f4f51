-- What a check of the chains alone passes over: that which no command reads, and other records.
-- grain: a file, or a sheet or list in one
-- order: name, part nulls first, sha256, reason

with logs as (select name, sha256 from stored.files where kind = 'audit_events')

select name, sha256, reason, part, holds_rows from passed_over
union
select
    regexp_replace(name, ' \[[^\]]*\]$', '') as name,
    sha256,
    'records, but no audit events' as reason,
    nullif(regexp_extract(files.name, ' \[([^\]]*)\]$', 1), '') as part,
    true as holds_rows
from stored.files
anti join logs using (name, sha256)
where kind is not null
