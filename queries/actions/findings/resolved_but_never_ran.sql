-- An action that was blocked or over a limit has a resolution, as if it had run.
-- severity: high
-- needs: resolutions
-- remedy: Check the target system. If the effect exists, the block did not hold.

select
    trace_id as record_id,
    agent_id,
    of_span('Recorded as ' || status, span_id) as detail,
    file,
    row
from odd_resolutions
where never_ran
