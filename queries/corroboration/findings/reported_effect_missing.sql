-- A tool reported an effect that the system of record does not have, or has as failed.
-- severity: high
-- needs: effects and spans
-- remedy: Check that the system's export covers the same dates. If it does, the tool's answer was
-- remedy: wrong: find out whether the action must be made again.

select
    trace_id as record_id,
    checked_claims.agent_id,
    of_span(
        acknowledgement_id
        || if(result = 'refuted', ' failed in', ' is not in') || ' the system of record',
        span_id
    ) as detail,
    file,
    row
from checked_claims
inner join period_traces using (trace_id, span_no)
where
    checked_claims.is_tool_call and acknowledgement_id is not null
    and result in ('not_found', 'refuted')
