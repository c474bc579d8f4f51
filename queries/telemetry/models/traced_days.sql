-- The days on which an agent has Execlave traces, which then stand in for its telemetry.
-- grain: an agent and a day
-- build: table

select distinct agent_id, local_day(timestamp) as day
from rated_traces
where exists (select 1 from spans)
