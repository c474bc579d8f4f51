-- One export of a record has a field that another lacks. The copies were merged.
-- severity: low
-- remedy: Export every field each time, so that no figure depends on which file is at hand.

select
    record_id,
    null::varchar as agent_id,
    of_span('Merged copies in ' || kind, span_id) as detail,
    label as file,
    row
-- The linter reads `merges` as a keyword.
from stored.merges  -- noqa: PRS
inner join stored.files using (file_id)
left join (select file_id, row, span_id from stored.traces where standing = 'merged')
    using (file_id, row)
