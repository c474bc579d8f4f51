-- Lists the files that were read, from a JSON list of [id, name, digest, kind, declared total].

insert into stored.files (file_id, name, sha256, kind, declared_total)
select listed[1], listed[2], listed[3], listed[4], listed[5]
from (select unnest(from_json(?, '[["varchar"]]')) as listed);
