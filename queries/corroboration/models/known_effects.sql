-- Each system's last word on each reference at as-of. Where times do not tell, the heavier wins:
-- a failure (3), a word that nobody mapped and so may be one (2), a success (1), pending (0).
-- grain: a system and a reference
-- build: table

with rated as (
    select
        system_name, reference, status, occurred_at, file_id, row,
        case meaning when 'failed' then 3 when 'success' then 1 when 'pending' then 0 else 2 end
            as weight
    -- With the duplicates, because two systems may hold the very same row.
    from stored.effects
    inner join effect_meanings using (file_id, status)
    where coalesce(is_known(occurred_at), true) and standing is distinct from 'conflict'
),

-- Ranking is slow, and few references need it.
repeated as (
    select hash(reference) as fingerprint from stored.effects group by all having count(*) > 1
),

ranked as (
    select system_name, reference, status, occurred_at, file_id, row, weight
    from rated
    semi join repeated on hash(reference) = fingerprint
    inner join stored.files using (file_id)
    qualify row_number() over (
        partition by system_name, reference
        order by
            coalesce(occurred_at, if(weight >= 2, 'infinity', '-infinity')::timestamptz) desc,
            weight desc,
            status,
            files.label,
            row
    ) = 1
)

select * from ranked
union all
select system_name, reference, status, occurred_at, file_id, row, weight
from rated
anti join repeated on hash(reference) = fingerprint
