-- Lists the files that were read, from a JSON list of [id, name, digest, kind, declared total].

insert into stored.files by name
select
    listed[1] as file_id,
    listed[2] as name,
    listed[3] as sha256,
    listed[4] as kind,
    listed[5] as declared_total
from (select unnest(from_json($files, '[["varchar"]]')) as listed);
