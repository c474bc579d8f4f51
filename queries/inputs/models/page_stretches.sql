-- The API pages that are not whole, by stretches of overlapping months.
-- grain: a kind and a stretch

select
    kind,
    stretch,
    max(total) as total,
    min(first_month) as first_month,
    max(last_month) as last_month,
    bool_or(is_undated) as is_undated,
    min(label) as file
from api_pages
where not is_whole
group by kind, stretch
