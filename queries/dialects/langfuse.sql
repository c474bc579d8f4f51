-- Langfuse's observations, each a row or listed in its trace.
-- A trace without them becomes one span that carries its name, as they may come in another load.

with lines as (select * from {source}),

listed as (
    select
        problem,
        record,
        json_extract(record, '$.observations[*]') as held,
        coalesce(prefix(held[1], '{'), false) as has_held,
        if(has_held, coalesce(record ->> '$.trace.name', record ->> '$.name'), null) as held_by,
        if(has_held, coalesce(record ->> '$.trace.metadata', record ->> '$.metadata'), null)
            as trace_metadata
    from lines
),

flat as (
    select
        problem,
        held_by,
        trace_metadata,
        unnest(if(has_held, held, [coalesce(record -> 'trace', record)])) as observation
    from listed
),

parsed as (select * exclude (observation), langfuse_fields(observation) as own from flat),

opened as (
    select
        *,
        upper(langfuse_field(own, 'type')) as mark,
        langfuse_field(own, 'name') as own_name,
        mark is null and langfuse_field(own, 'timestamp') is not null as is_trace,
        langfuse_object(langfuse_field(own, 'metadata')) as metadata,
        langfuse_object(metadata ->> 'attributes') as attributes,
        langfuse_object(langfuse_field(own, 'usageDetails')) as usage,
        langfuse_object(langfuse_field(own, 'costDetails')) as costs
    from parsed
),

classed as (
    select
        *,
        langfuse_attribute('gen_ai.operation.name') as operation,
        langfuse_attribute('mcp.method.name') as mcp_method,
        coalesce(upper(langfuse_attribute('openinference.span.kind')), mark) as kind,
        case
            when is_trace then 'other'
            -- Langfuse does not keep which side of an MCP call a span is from.
            when mcp_method is not null then if(mcp_method = 'tools/call', 'mcp_client', 'other')
            when
                operation in ('agent_handoff', 'handoff')
                or (kind = 'TOOL' and (prefix(own_name, 'handoff to ') or own_name = 'handoff'))
                then 'handoff'
            when operation = 'execute_tool' or 'TOOL' in (mark, kind) then 'tool'
            when operation = 'invoke_agent' or 'AGENT' in (mark, kind) then 'agent'
            when mark in ('GENERATION', 'EMBEDDING') then 'model'
            else 'other'
        end as role,
        role in ('tool', 'mcp_client') as is_call,
        coalesce(
            langfuse_object(metadata ->> 'resourceAttributes') ->> '/service.name',
            metadata ->> '/resourceAttributes.service.name'
        ) as named_service
    from opened
)

select
    problem,
    'langfuse' as dialect,
    {dimensions},
    if(is_trace, langfuse_field(own, 'id'), langfuse_field(own, 'traceId')) as trace_id,
    if(is_trace, '(trace)', langfuse_field(own, 'id')) as span_id,
    -- With no parent, it would pass for the trace's first span.
    if(is_trace, '(none)', langfuse_field(own, 'parentObservationId')) as parent_span_id,
    if(is_trace, langfuse_field(own, 'timestamp'), langfuse_field(own, 'startTime')) as started_at,
    langfuse_field(own, 'endTime') as ended_at,
    if(is_trace, '(trace)', coalesce(own_name, 'unnamed')) as span_name,
    role,
    upper(langfuse_field(own, 'level')) = 'ERROR' as is_error,
    case
        when is_call then coalesce(
            langfuse_attribute('gen_ai.tool.name'), langfuse_attribute('tool.name'),
            langfuse_attribute('ai.toolCall.name'),
            nullif(regexp_replace(own_name, '^(execute_tool|(.* )?tools/call) ', ''), '')
        )
    end as tool_name,
    case
        when is_call then coalesce(
            langfuse_attribute('gen_ai.tool.call.id'), langfuse_attribute('tool_call.id'),
            langfuse_attribute('ai.toolCall.id')
        )
    end as tool_call_id,
    coalesce(
        langfuse_attribute('gen_ai.agent.name'), langfuse_attribute('agent.name'),
        if(role = 'agent', nullif(regexp_extract(own_name, '^invoke_agent (.+)', 1), ''), null),
        langfuse_attribute('gen_ai.agent.id'),
        if(role = 'agent', own_name, null)
    ) as agent_name,
    if(is_trace or prefix(named_service, 'unknown_service'), null, named_service) as service,
    coalesce(
        if(is_trace, own_name, held_by), langfuse_field(own, 'traceName')
    ) as trace_name,
    case
        when role = 'model' then coalesce(
            langfuse_field(own, 'model'),
            langfuse_field(own, 'providedModelName')
        )
    end as model_name,
    case
        when role = 'model' then langfuse_tokens(own, usage, 'input', 'prompt_tokens')
    end as input_tokens,
    case
        when role = 'model' then langfuse_tokens(own, usage, 'output', 'completion_tokens')
    end as output_tokens,
    case
        when role = 'model' then coalesce(
            costs ->> 'total', langfuse_sum(costs, ''),
            langfuse_known(langfuse_field(own, 'totalCost')),
            langfuse_known(langfuse_field(own, 'calculatedTotalCost'))
        )
    end as cost_usd,
    langfuse_field(own, 'environment') as environment,
    if(role = 'model' or is_trace, null, langfuse_field(own, 'output')) as result
from classed
