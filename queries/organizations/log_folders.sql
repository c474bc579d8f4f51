-- The organization that a folder called organizationId=NAME gives to each audit log in it.

select
    file_id,
    composed(try(url_decode(nullif(
        nullif(regexp_extract(name, '(?i)^(?:.*/)?organi[sz]ation[_ -]?id=([^/]*)/', 1), ''),
        '__HIVE_DEFAULT_PARTITION__'
    )))) as organization_id
from stored.files
where kind = 'audit_events'
