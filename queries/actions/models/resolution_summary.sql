-- What each span's resolutions add up to. If they disagree none wins, so the latest one's status
-- is that of any of them.
-- grain: a resolved span
-- build: table

select
    trace_id,
    min(if(is_confirming, observed_at, null)) as first_confirmed_at,
    if(min(resolved_status) = max(resolved_status), min(resolved_status), 'contradicted')
        as resolved_outcome,
    span_no
from known_resolutions
group by trace_id, span_no
