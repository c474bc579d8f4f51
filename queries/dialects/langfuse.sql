-- Langfuse's observations, each a row or listed in its trace.
-- A trace without them becomes one span that carries its name, as they may come in another load.

with lines as (select * from {source}),

listed as (
    select
        problem,
        record,
        json_extract(record, '$.observations[*]') as held,
        coalesce(prefix(held[1], '{'), false) as has_held,
        if(has_held, coalesce(record ->> '$.trace.name', record ->> '$.name'), null) as held_by
    from lines
),

flat as (
    select
        problem,
        held_by,
        unnest(if(has_held, held, [coalesce(record -> 'trace', record)])) as observation
    from listed
),

parsed as (select problem, held_by, langfuse_fields(observation) as own from flat),

opened as (
    select
        problem,
        held_by,
        own,
        upper(trim(own['type'])) as mark,
        langfuse_text(own['name'], null) as own_name,
        mark is null and own['timestamp'] is not null as is_trace,
        langfuse_object(own['metadata']) as metadata,
        langfuse_object(metadata ->> 'attributes') as attributes,
        langfuse_object(coalesce(own['usageDetails'], own['usage_details'])) as usage,
        langfuse_object(coalesce(own['costDetails'], own['cost_details'])) as costs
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
    if(is_trace, own['id'], langfuse_text(own['traceId'], own['trace_id'])) as trace_id,
    if(is_trace, '(trace)', own['id']) as span_id,
    -- With no parent, it would pass for the trace's first span.
    if(is_trace, '(none)', langfuse_text(own['parentObservationId'], own['parent_observation_id']))
        as parent_span_id,
    if(is_trace, own['timestamp'], langfuse_text(own['startTime'], own['start_time']))
        as started_at,
    langfuse_text(own['endTime'], own['end_time']) as ended_at,
    if(is_trace, '(trace)', coalesce(own_name, 'unnamed')) as span_name,
    role,
    upper(trim(own['level'])) = 'ERROR' as is_error,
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
        if(is_trace, own_name, held_by), langfuse_text(own['traceName'], own['trace_name'])
    ) as trace_name,
    case
        when role = 'model' then coalesce(
            langfuse_text(own['model'], null),
            langfuse_text(own['providedModelName'], own['provided_model_name'])
        )
    end as model_name,
    case
        when role = 'model' then coalesce(
            langfuse_sum(usage, 'input'), usage ->> 'prompt_tokens',
            langfuse_known(coalesce(
                own['inputUsage'], own['input_usage'], langfuse_object(own['usage']) ->> 'input'
            ))
        )
    end as input_tokens,
    case
        when role = 'model' then coalesce(
            langfuse_sum(usage, 'output'), usage ->> 'completion_tokens',
            langfuse_known(coalesce(
                own['outputUsage'], own['output_usage'], langfuse_object(own['usage']) ->> 'output'
            ))
        )
    end as output_tokens,
    case
        when role = 'model' then coalesce(
            costs ->> 'total', langfuse_sum(costs, ''),
            langfuse_known(coalesce(own['totalCost'], own['total_cost'])),
            langfuse_known(coalesce(own['calculatedTotalCost'], own['calculated_total_cost']))
        )
    end as cost_usd,
    own['environment'] as environment,
    if(role = 'model' or is_trace, null, own['output']) as result
from classed
