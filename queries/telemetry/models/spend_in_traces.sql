-- The period's model calls among Execlave's traces, added up. A record is one if its kind says so,
-- or if it has no kind and tells of a model's work. One that directly encloses another is not.
-- grain: an agent, a model, and which amounts its calls state

with calls as not materialized (
    select *, lower(span_type) in ('llm', 'llm_call') as is_typed
    from traces
    where is_known(timestamp) and if(
        span_kind is null,
        cost_usd is not null or prompt_tokens is not null or completion_tokens is not null
        or (
            (model_name is not null or lower(span_type) in ('llm', 'llm_call'))
            and status not in ('policy_blocked', 'limit_exceeded')
        ),
        lower(span_kind) = 'llm'
    )
),

-- A trace that merely started another does not hold its cost. One with model steps does.
enclosing as materialized (
    select trace_id, parent_span_id as span_id from calls where parent_span_id is not null
    union
    select parent_trace_id, null from calls where parent_trace_id != trace_id and is_typed
),

tally as (
    select
        agent_id,
        model_name,
        count(*) as calls,
        sum(cost_usd) as stated_usd,
        sum(prompt_tokens) as input_tokens,
        sum(completion_tokens) as output_tokens
    from calls
    anti join enclosing
        on
            calls.trace_id = enclosing.trace_id
            and calls.span_id is not distinct from enclosing.span_id
    where in_period(timestamp) and in_environment(environment)
    group by
        agent_id, model_name,
        cost_usd is null, prompt_tokens is null, completion_tokens is null
)

select tally.* replace (coalesce(agent_aliases.known_as, tally.agent_id) as agent_id)
from tally
left join agent_aliases on tally.agent_id = agent_aliases.alias
