-- Blocked, limit-exceeded and flagged traces, which coverage leaves out.
-- grain: a trace of the period
-- order: timestamp, trace_id, span_id
-- needs: traces or spans
-- signed: no

select trace_id, agent_id, timestamp, status as recorded_status, file, row, span_id, tool_name
from period_traces
where not is_action
