-- Sorts repeated rows into records. The first copy stands for a record and the others are
-- duplicates; copies that fill each other's gaps get a merged row; copies that disagree conflict.

create or replace temp table copies as
with file_order as (
    select file_id, row_number() over (order by name, sha256, file_id) as file_rank
    from stored.files
),

ranked as (
    select
        repeats.*,
        file_order.file_rank * 4294967296 + repeats.row as place,
        {occurrence} as occurrence
    from repeats
    inner join file_order using (file_id)
),

keyed as (
    select
        *,
        {identity} as identity_key,
        json_array('anchor', occurrence, {anchor})::varchar as anchor_key
    from ranked
),

-- Rows that share an anchor and agree wherever both have a value are one record.
alike as (
    -- As text, a value sorts before null, so this is the fullest identity.
    select anchor_key, coalesce(min(identity_key), anchor_key) as shared_key
    from keyed
    group by anchor_key
    having {may_merge}
)

select
    keyed.*,
    coalesce(
        alike.shared_key, keyed.identity_key, json_array('content', occurrence, {columns})::varchar
    ) as record_key
from keyed
left join alike using (anchor_key);

create or replace temp table records as
select
    record_key,
    arg_min(copy_id, place) as first_copy,
    arg_min(file_id, place) as file_id,
    arg_min(row, place) as row,
    {disputed_field} as disputed_field,
    {has_gaps} as has_gaps,
    {merged_columns}
from copies
group by record_key;

update stored.{kind} as kept
set standing = if(records.disputed_field is null, 'duplicate', 'conflict')
from copies
inner join records using (record_key)
where
    kept.rowid = copies.copy_id
    and (records.disputed_field is not null or records.has_gaps or copy_id != records.first_copy);

insert into stored.{kind} by name
select file_id, row, 'merged' as standing, {columns}
from records
where has_gaps and disputed_field is null;

insert into stored.conflicts
select copies.file_id, copies.row, copies.{subject} as record_id, records.disputed_field as field
from copies
inner join records using (record_key)
where records.disputed_field is not null;

-- The linter reads `merges` as a keyword.
insert into stored.merges  -- noqa: PRS
select file_id, row, {subject} as record_id
from stored.{kind}
where standing = 'merged';
