-- What each span's resolutions add up to. If they disagree none wins, so the latest one's status
-- is that of any of them.
-- grain: a resolved span
-- build: table
--   has_oddity: One of them is odd in itself, whatever its trace says.

select
    trace_id,
    min(if(is_confirming, observed_at, null)) as first_confirmed_at,
    joint_outcome(resolved_status) as resolved_outcome,
    span_no,
    count(*) as resolution_count,
    min(observed_at) as first_observed_at,
    bool_or(is_from_the_future or overlong_field is not null) is true as has_oddity,
    bool_or(is_confirming) as is_observed
from all_resolutions
group by trace_id, span_no
