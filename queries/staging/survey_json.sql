-- For each JSON Lines file: every key in it, its size, and whether any line needs a closer look.

with lines as (
    select
        file_index,
        try(json_keys(json)) as line_keys,
        strlen(json) as size,
        is_odd_line(json, {nesting}) as is_odd
    from {source}
),

shapes as (
    select
        file_index,
        any_value(line_keys) as line_keys,
        count(*) as row_count,
        sum(size) as size,
        bool_or(is_odd) as is_odd
    from lines
    group by file_index, hash(line_keys)
)

select
    file_index,
    list_sort(list_distinct(flatten(list(line_keys)))) as file_keys,
    sum(row_count) as row_count,
    coalesce(sum(size), 0) as size,
    bool_or(is_odd) as is_odd,
    coalesce(
        bool_or(list_unique(list_transform(line_keys, lambda k: lower(k))) < len(line_keys)), false
    ) as has_repeated_keys
from shapes
group by file_index;
