-- Each outcome that is also there as sent, from a JSON list of [id, the sent one's id].

create or replace temp table twins as
select pair[1] as id, pair[2] as sent_id
from (select unnest(from_json($twins, '[["varchar"]]')) as pair);
