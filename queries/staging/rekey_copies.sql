-- Moves thin copies to their records, from a JSON list of [copy id, record key].

update copies set record_key = moves.move[2]
from (select unnest(from_json($moves, '[["varchar"]]')) as move) as moves
where copies.copy_id = moves.move[1]::bigint;
