-- A piece of evidence is longer than Execlave accepts, so the record may not have come through
-- Execlave.
-- severity: low
-- needs: traces or spans
-- remedy: Find out where the record came from, and compare it with the platform's own.

with checked as (
    select trace_id, span_id, agent_id, overlong_field as why, file, row
    from notable_traces
    where in_period(timestamp)
    union all
    select trace_id, span_id, agent_id, overlong_field as why, file, row
    from odd_resolutions
)

select trace_id as record_id, agent_id, of_span(why, span_id) as detail, file, row
from checked
where why is not null
