-- An unconfirmed action does not say how its outcome is known.
-- severity: medium
-- needs: traces
-- remedy: Have the agent send a basis. If it has no signal, the honest basis is none.

select trace_id as record_id, agent_id, of_span('No basis', span_id) as detail, file, row
from notable_traces
where status = 'effect_unconfirmed' and basis is null and in_period(timestamp)
