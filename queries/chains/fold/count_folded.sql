-- Counts the events that were not stored among their files' rows.

update stored.files as listed
set row_count = listed.row_count + folded.events, loaded = listed.loaded + folded.events
from memory.main.folded_files as folded
where listed.file_id = folded.file_id
