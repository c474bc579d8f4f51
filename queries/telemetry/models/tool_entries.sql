-- The entries under `[tools]` in settings.
-- grain: an entry
--   is_bare: Whether it is a pattern of wildcards alone.

select
    composed(key) as entry,
    coalesce((value ->> 'reads')::boolean, false) as is_read,
    trim(entry, '*?') = '' as is_bare
from json_each(getvariable('settings') -> 'tools')
