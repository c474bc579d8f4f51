-- A population's size, and the SHA-256 of its ids in byte order, each followed by a line break.

select
    count(*) as size,
    sha256(coalesce(string_agg(id || chr(10), '' order by id), '')) as digest
from population;
