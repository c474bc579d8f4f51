-- The effects that an action names, but that belong to an earlier one, of any period and agent.
-- An action that failed claims nothing, so it takes no effect from its retry. A tool call that
-- returned always claims its receipt.
-- grain: a span and an effect
-- build: table

with resolved as (
    select trace_id, span_no, joint_outcome(resolved_status) as resolved_outcome
    from known_resolutions
    semi join shared_claims using (trace_id, span_no)
    group by trace_id, span_no
),

rivals as (
    select trace_id, span_no, timestamp, known_effects.rowid as effect_id, system_name
    from shared_claims
    inner join known_effects using (reference)
    left join resolved using (trace_id, span_no)
    left join listed_agents using (system_name, agent_id)
    where
        (is_action and coalesce(resolved_outcome, shared_claims.status) not in ('error', 'timeout'))
        or (is_tool_call and shared_claims.status = 'effect_unconfirmed')
    -- Two systems may use the same number. An agent then means that of its own system.
    qualify rank() over (
        partition by trace_id, span_no, reference order by listed_agents.agent_id is null
    ) = 1
)

select trace_id, span_no, effect_id
from rivals
inner join systems using (system_name)
where not has_batches
qualify row_number() over (partition by effect_id order by timestamp, trace_id, span_no) > 1
