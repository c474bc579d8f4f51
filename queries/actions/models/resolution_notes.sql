-- Each span's resolutions in one line: when each was observed, its status and its basis.
-- grain: a resolved span

select trace_id, resolution_line(observed_at, resolved_status, basis) as resolutions, span_no
from all_resolutions
group by trace_id, span_no
