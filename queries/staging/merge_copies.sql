-- Settles each record. The first copy stands for it and the others are duplicates; copies that
-- fill each other's gaps get a merged row; copies that disagree conflict.

-- Most copies are equal, and only the others need comparing field by field.
create or replace temp table records as
with unequal as (
    select record_key from (select distinct record_key, {columns} from copies)
    group by record_key
    having count(*) > 1
)

select
    record_key,
    arg_min(file_id, place) as file_id,
    arg_min(row, place) as row,
    {disputed_field} as disputed_field,
    {merged_columns}
from copies
semi join unequal using (record_key)
group by record_key;

update stored.{kind} as kept
set standing = if(records.disputed_field is null, 'duplicate', 'conflict')
from copies
inner join (select record_key, min(place) as first_place from copies group by all) as firsts
    using (record_key)
left join records using (record_key)
where
    kept.rowid = copies.copy_id
    and (records.record_key is not null or copies.place != firsts.first_place);

insert into stored.{kind} by name
select file_id, row, 'merged' as standing, {columns}
from records
where disputed_field is null;

insert into stored.conflicts
select copies.file_id, copies.row, {label} as record_id, records.disputed_field as field
from copies
inner join records using (record_key)
where records.disputed_field is not null;
