-- The few rows that may be copies of one another. Hashes only narrow the search.

create or replace temp table repeats as
select rowid as copy_id, *
from stored.{kind}
where hash({anchor}) in (
    select hash({anchor}) from stored.{kind} group by all having count(*) > 1
) {or_id_repeats};
