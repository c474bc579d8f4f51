-- Types a table of text and names the first problem of each row.

insert into stored.{kind} by name
with texts as ({texts}),

typed as (
    select *, {values} from texts
)

select
    {own_id} as file_id,
    {first_row} as row,
    {judgement} as problem,
    {columns}
from typed;
