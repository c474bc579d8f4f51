-- An outcome claims success with no verification method, so it counts as unverifiable.
-- severity: medium
-- needs: outcomes
-- remedy: Have the agent record how each outcome was verified.

select id as record_id, agent_id, 'Recorded as ' || status as detail, file, row
from outcome_economics
where is_self_declared
