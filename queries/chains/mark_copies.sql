-- Copies of an event count once. A copy that fails its check stands for them, else one that passes.

update stored.audit_events as kept
set standing = 'duplicate'
from (
    select copy_id
    from repeats
    inner join stored.files using (file_id)
    qualify row_number() over (
        partition by event_id, hash, chain, previous_hash, sequence
        order by
            content not in ('content_changed', 'duplicate_key', 'unmatched'),
            content != 'unsafe_integer',
            content != 'ok',
            files.name,
            files.sha256,
            file_id,
            row
    ) > 1
) as later
where kept.rowid = later.copy_id;
