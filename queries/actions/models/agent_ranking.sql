-- Agents worst first: the lowest evidenced share, and among equals the most actions.
-- grain: an agent with a trace in the period
-- order: place
--   place: 1 for the worst. Agents with no action come last.
--   body_index: The agent's index in the `agents` list of report.json.

select
    agent_id,
    row_number() over (order by evidenced / total nulls last, total desc, agent_id) as place,
    row_number() over (order by agent_id) - 1 as body_index
from coverage_groups
where is_current and level = 'agent'
