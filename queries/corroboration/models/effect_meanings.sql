-- What each status word in each system's files means. A word that nobody mapped means nothing.
-- grain: a system, a file and a status word
-- build: table

with words as (
    select distinct systems.system_name, file_id, used.status, name_key(used.status) as word_key
    from (select distinct file_id, status from stored.effects) as used
    inner join stored.files using (file_id)
    inner join systems
        on regexp_replace(composed(files.name), ' \[[^\]]*\]$', '') glob '*' || file_pattern
),

mapped as (
    select system_name, name_key(item.key) as word, min(item.value ->> '$') as meaning
    from systems, json_each(systems.statuses) as item
    group by all
)

select
    words.*,
    coalesce(
        mapped.meaning,
        case
            when word_key in ('success', 'succeeded', 'successful', 'completed', 'paid', 'settled')
                then 'success'
            when word_key in ('failed', 'failure', 'error', 'declined', 'rejected') then 'failed'
            when word_key in ('canceled', 'cancelled') then 'failed'
            when word_key in ('pending', 'processing') then 'pending'
        end
    ) as meaning
from words
left join mapped on words.system_name = mapped.system_name and words.word_key = mapped.word
