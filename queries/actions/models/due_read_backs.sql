-- The unresolved actions that an endpoint can be asked about, and whether each is due at as-of.
-- grain: an unresolved action with an identifier

select
    trace_id,
    coalesce(own.agent_uuid, agent_id) as agent_uuid,
    coalesce(own.agent_name, agent_profiles.agent_name, agent_id) as agent_name,
    coalesce(organization_id, getvariable('organization')) as organization_id,
    acknowledgement_id,
    effect_ref,
    iso(timestamp) as traced_at,
    attempt_count,
    is_aged,
    is_known(scheduled_at) as is_due,
    span_id
from open_actions
left join environment_profiles as own using (agent_id, agent_environment)
left join agent_profiles using (agent_id)
where has_identifier
