-- What a system of record could be asked about: the period's successes and its backlog.
-- grain: an action of the period

select trace_id, span_no, agent_id, timestamp, is_backlog, has_identifier
from trace_states
where is_action and in_period(timestamp) and (current_outcome = 'success' or is_backlog)
