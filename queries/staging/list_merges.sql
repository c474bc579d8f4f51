-- The merged records that no conflict has taken away. The linter reads `merges` as a keyword.

insert into stored.merges  -- noqa: PRS
select file_id, row, {subject} as record_id
from stored.{kind}
where standing = 'merged';
