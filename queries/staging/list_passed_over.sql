-- Lists what was not read, from a JSON list of [name, digest, part, reason, whether it holds rows].

insert into stored.passed_over by name
select
    listed[1] as name,
    listed[2] as sha256,
    listed[3] as part,
    listed[4] as reason,
    listed[5] as holds_rows
from (select unnest(from_json($files, '[["varchar"]]')) as listed);
