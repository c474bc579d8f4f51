-- The fast pass saw a tidied copy of these rows, so its word on them does not count.

update stored.audit_events as kept
set
    content = 'unproven',
    problem = case repaired.cause
        when 'empty' then 'empty'
        when 'repaired' then kept.problem
        else json_array(null, repaired.cause)::varchar
    end
from (select key::bigint as row, value ->> '$' as cause from json_each($rows)) as repaired
where kept.file_id = $file_id and kept.row = repaired.row;
