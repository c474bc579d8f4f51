-- What the systems of record say of each covered success, and of each covered backlog item that
-- they would close. If an action names several effects, the heaviest decides.
-- grain: an action of the period
-- build: table

with covered as (
    select period_claims.*, covered_agents.system_name
    from period_claims
    inner join covered_agents using (agent_id)
    where local_day(timestamp) between first_day and last_day
),

answered as (
    select
        trace_id, span_no, agent_id, is_backlog, has_identifier, is_tool_call,
        system_verdict(weight, taken_effects.effect_id is null) as verdict
    from covered
    left join claim_matches using (trace_id, span_no, system_name)
    left join taken_effects using (trace_id, span_no, effect_id)
    group by trace_id, span_no, agent_id, is_backlog, has_identifier, is_tool_call
),

named_later as (
    select distinct trace_id, span_no
    from known_resolutions
    semi join answered using (trace_id, span_no)
    where coalesce(effect_ref, acknowledgement_id) is not null
)

select
    trace_id,
    agent_id,
    case
        when is_backlog then 'closable'
        when verdict is not null then verdict
        when is_tool_call or has_identifier or named_later.trace_id is not null then 'not_found'
        else 'unmatchable'
    end as result,
    span_no,
    is_tool_call
from answered
left join named_later using (trace_id, span_no)
where not is_backlog or verdict in ('refuted', 'corroborated')
