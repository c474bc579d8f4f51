-- The traces and tool calls known at as-of, in any scope, with what each says by itself.
-- grain: a span of a trace
--   agent_environment: Which of the agent's records applies. Empty if the trace does not say.

with named as (
    select
        traces.* replace (coalesce(agent_aliases.known_as, traces.agent_id) as agent_id),
        coalesce(agent_aliases.environment, traces.environment, '') as agent_environment
    from action_records as traces
    left join agent_aliases on traces.agent_id = agent_aliases.alias
    where is_known(traces.timestamp)
)

select
    *,
    in_agent_scope(agent_id) and in_environment(environment) as is_in_scope,
    status not in ('policy_blocked', 'limit_exceeded', 'flagged_for_review') as is_action,
    coalesce(basis in ('read_back', 'callback'), false) as claims_observation,
    effect_ref is not null or acknowledgement_id is not null as has_identifier,
    claims_observation and has_identifier as is_evidenced,
    status = 'success' and not is_evidenced as is_unevidenced_success,
    claims_observation and not has_identifier as names_nothing,
    overlong(acknowledgement_id, effect_ref, detail) as overlong_field
from named
