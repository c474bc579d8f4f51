-- A resolution was observed before its action, or more than five minutes after it was recorded.
-- severity: medium
-- needs: resolutions
-- remedy: Check the clock and the time zone of the system that posts resolutions.

select
    trace_id as record_id,
    agent_id,
    of_span(
        if(is_too_early, 'Observed before the action', 'Observed after it was recorded'), span_id
    ) as detail,
    file,
    row
from odd_resolutions
where is_too_early or is_too_late
