-- Each system's last word on each reference at as-of. Where times do not tell, a failure wins,
-- and then a success.
-- grain: a system and a reference
-- build: table

with rated as (
    select
        effects.*,
        effect_meanings.system_name,
        case effect_meanings.meaning when 'failed' then 2 when 'success' then 1 else 0 end as weight
    from effects
    inner join effect_meanings using (file, status)
    where coalesce(is_known(occurred_at), true)
),

repeated as (
    select hash(reference) as fingerprint from stored.effects group by all having count(*) > 1
)

select * from rated anti join repeated on hash(reference) = fingerprint
union all
select * from rated semi join repeated on hash(reference) = fingerprint
qualify row_number() over (
    partition by system_name, reference
    order by
        coalesce(occurred_at, if(weight = 2, 'infinity', '-infinity')::timestamptz) desc,
        weight desc,
        status
) = 1
