-- Copies one kind's rows of the organization as they were read, to be settled among themselves.

insert into {own}.stored.{kind}
select * replace (null as standing)
from stored.{kind}
where
    rowid in (select row_id from homes where kind = '{kind}' and home = getvariable('organization'))
order by rowid;
