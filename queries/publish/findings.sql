-- Each finding, with the record that it is about.

select *
from findings
order by code, record_id, detail, agent_id, file, row
