-- The records with the lowest SHA-256 of SEED:ID, which anyone can draw again.

create or replace temp table drawn as
select
    *,
    sha256($seed || ':' || id) as draw_sha256,
    null::varchar as result,
    null::varchar as comment
from population
order by draw_sha256
limit $size;
