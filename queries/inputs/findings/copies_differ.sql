-- One export of a record has a field that another lacks. The copies were merged.
-- severity: low
-- remedy: Export every field each time, so that no figure depends on which file is at hand.

select
    record_id,
    null::varchar as agent_id,
    'Merged copies in ' || kind as detail,
    label as file,
    row
-- The linter reads `merges` as a keyword.
from stored.merges  -- noqa: PRS
inner join stored.files using (file_id)
