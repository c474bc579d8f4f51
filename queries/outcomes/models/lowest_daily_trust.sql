-- The daily trust scores of the four agents that close lowest, which the chart draws.
-- grain: an agent and a day
-- order: agent_id, day

select daily_trust.*
from daily_trust
inner join trust_ranking using (agent_id)
where trust_ranking.place <= 4
