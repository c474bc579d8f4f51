-- A trace claims a read-back or a callback, but names no effect or receipt, so it is not
-- counted as evidence.
-- severity: medium
-- needs: traces
-- remedy: Have the agent send an effectRef or an acknowledgementId with its evidence.

select trace_id as record_id, agent_id, of_span('Basis ' || basis, span_id) as detail, file, row
from notable_traces
where names_nothing and in_period(timestamp)
