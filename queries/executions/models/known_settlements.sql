-- The settlements known at as-of, with those that stand in an execution's own row.
-- grain: a settlement
-- build: table

with separate as (
    select execution_id, happened, settled_by, settled_at, role, note, file, row
    from settlements
    where is_known(settled_at)
),

inline as (
    select execution_id, happened, settled_by, settled_at, role, note, file, row
    from executions
    where happened is not null and coalesce(is_known(settled_at), true)
    -- Several versions of an execution may repeat its settlement, some of them without the time.
    qualify
        row_number() over (partition by execution_id, happened, settled_at order by file, row) = 1
        and (
            settled_at is not null
            or count(settled_at) over (partition by execution_id, happened) = 0
        )
)

select * from separate
union all
select inline.*
from inline
anti join separate
    on
        inline.execution_id = separate.execution_id
        and inline.happened = separate.happened
        and coalesce(inline.settled_at = separate.settled_at, true)
