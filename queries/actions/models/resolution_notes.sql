-- Each trace's resolutions in one line: when each was observed, its status and its basis.
-- grain: a resolved trace

select trace_id, resolution_line(observed_at, resolved_status, basis) as resolutions
from known_resolutions
group by trace_id
