-- Each dimension's values worst first, as agents are ranked, and always the missing value.
-- grain: one of a dimension's ten worst values, or its missing value
-- order: dimension, place
--   body_index: Its index in the dimension's list in report.json.

select
    dimension,
    value,
    row_number() over (
        partition by dimension
        order by (confirmed - unevidenced_success) / total, total desc, value nulls last
    ) as place,
    row_number() over (partition by dimension order by value nulls last) - 1 as body_index
from coverage_by_dimension
qualify place <= 10 or value is null
