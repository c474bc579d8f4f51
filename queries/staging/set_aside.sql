-- Moves bad rows out of a kind's table, and drops empty ones.

insert into row_problems
select file_id, row, problem ->> 0 as field, problem ->> 1 as cause, problem ->> 2 as found
from stored.{kind}
where problem is not null and problem != 'empty';

delete from stored.{kind}
where problem is not null;
