-- Each action that counts in coverage. The mean of `is_confirmed` is the signed coverage, and that
-- of `counts_as_evidenced` the signed evidenced share.
--   is_confirmed: It has a conclusive record, or a resolution has confirmed it.
--   is_unevidenced_success: A success that names no observed effect.
--   is_backlog: Unconfirmed, with no resolution at all.
--   is_closed: Unconfirmed, and closed by a resolution that does not confirm it.
--   is_resolved: It has a resolution.
--   is_contradicted: Its resolutions disagree with each other.
--   is_overturned: Its resolutions give another result than the one that was recorded.
--   is_confirmed_failed: It was unconfirmed, and was then confirmed as an error or a timeout.
--   counts_as_evidenced: Confirmed, and not a success without evidence.
--   day: Its day, in the period's time zone.

select
    *,
    is_confirmed and not is_unevidenced_success as counts_as_evidenced,
    local_day(timestamp) as day
from actions
order by timestamp, trace_id, span_id
