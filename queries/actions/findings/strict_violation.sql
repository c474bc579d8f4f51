-- An agent that is set to strict has a success with no evidence.
-- severity: medium
-- needs: agents
-- remedy: Check whether the success predates the setting. If it does not, ask the vendor how it
-- remedy: was accepted.

select trace_id as record_id, agent_id, of_span('Unevidenced success', span_id) as detail, file, row
from period_traces
inner join environment_profiles using (agent_id, agent_environment)
where is_unevidenced_success and outcome_strictness = 'strict'
