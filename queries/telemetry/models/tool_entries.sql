-- The entries under `[tools]` in settings.
-- grain: an entry
--   literals: How many characters it spells out. Of two patterns, the one with more wins.

select
    composed(key) as entry,
    coalesce((value ->> 'reads')::boolean, false) as is_read,
    length(regexp_replace(entry, '\[[^\]]+\]|[*?]', '', 'g')) as literals
from json_each(getvariable('settings') -> 'tools')
