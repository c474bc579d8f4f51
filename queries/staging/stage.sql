-- Types a table of text and names the first problem of each row.

insert into stored.{kind} by name
with texts as ({texts}),

typed as (
    select *, {values} from texts
),

judged as (
    select *, case when cell_problem is not null then cell_problem {problems} end as found
    from typed
)

select
    [{file_ids}][table_index::bigint + 1] as file_id,
    [{first_rows}][table_index::bigint + 1] as row,
    {stated} as problem,
    {columns}
from judged;
