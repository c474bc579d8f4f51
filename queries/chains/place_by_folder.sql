-- A folder called organizationId=NAME stands in where an event names none. No hash vouches for it.

update stored.audit_events as kept
set organization_id = folders.name, is_placed_by_folder = true
from (select unnest($file_ids) as file_id, unnest($names) as name) as folders
where kept.file_id = folders.file_id and kept.organization_id is null
