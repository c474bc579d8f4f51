-- The known resolutions, and the conclusive matches of tool calls in a system of record, each of
-- which counts as that system's reconciliation.
-- grain: a resolution or a match

select *
from known_resolutions
-- if given: effects and spans or effects and listed_actions
union all by name
select *, 'reconciliation' as basis, 'system' as source, true as is_confirming
from matched_calls
-- end if
