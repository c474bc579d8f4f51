-- The records that are in no figure, because they could be of any of several organizations.
-- grain: a kind of record, or `pins` of the previous report
-- order: kind
-- report: unplaced
--   kind: The kind of record.
--   records: Records that name no organization, or none that can be believed.

select kind, records
from stored.unplaced
where records > 0
