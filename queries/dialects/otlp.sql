-- Spans, by the conventions of GenAI, MCP, OpenInference, Langfuse, OpenLLMetry and the AI SDK.

with lines as (select * from {source}),  -- noqa: ST03

marked as (
    select
        *,
        span['name'] as own_name,
        value_of(keys, texts, 'gen_ai.operation.name') as operation,
        value_of(keys, texts, 'mcp.method.name') as mcp_method,
        lower(coalesce(
            nullif(value_of(keys, texts, 'langfuse.observation.type'), 'span'),
            value_of(keys, texts, 'openinference.span.kind'),
            value_of(keys, texts, 'traceloop.span.kind'),
            value_of(keys, texts, 'ai.operationId')
        )) as mark,
        coalesce(
            value_of(keys, texts, 'gen_ai.tool.name'),
            value_of(keys, texts, 'tool.name'),
            value_of(keys, texts, 'ai.toolCall.name')
        ) as named_tool,
        coalesce(
            value_of(keys, texts, 'langfuse.observation.model.name'),
            value_of(keys, texts, 'gen_ai.response.model'),
            value_of(keys, texts, 'gen_ai.request.model'), value_of(keys, texts, 'llm.model_name'),
            value_of(keys, texts, 'embedding.model_name'), value_of(keys, texts, 'ai.model.id')
        ) as named_model
    from otlp_spans('lines')
),

classed as (
    select
        *,
        case
            when mcp_method = 'tools/call'
                then if(span['kind'] in ('2', 'SPAN_KIND_SERVER'), 'mcp_server', 'mcp_client')
            when mcp_method is not null then 'other'
            when
                operation in ('agent_handoff', 'handoff')
                or (mark = 'tool' and (prefix(own_name, 'handoff to ') or own_name = 'handoff'))
                then 'handoff'
            when operation = 'execute_tool' or mark in ('tool', 'ai.toolcall') then 'tool'
            when operation = 'invoke_agent' or mark = 'agent' then 'agent'
            when
                operation in ('chat', 'text_completion', 'generate_content', 'embeddings')
                or mark in ('llm', 'generation', 'embedding')
                or (prefix(mark, 'ai.') and contains(mark, '.do'))
                then 'model'
            when operation is not null or mark is not null then 'other'
            when named_tool is not null then 'tool'
            when named_model is not null then 'model'
            else 'other'
        end as role,
        role in ('tool', 'mcp_client', 'mcp_server') as is_call,
        if(role = 'model', value_of(keys, texts, 'langfuse.observation.usage_details'), null)
            as usage,
        if(role = 'model', value_of(keys, texts, 'langfuse.observation.cost_details'), null)
            as costs
    from marked
)

select
    line_problem as problem,
    if(list_contains(keys, 'Execlave.trace_id'), 'traces', signal) as belongs_to,
    'otlp' as dialect,
    {dimensions},
    otlp_id(span['traceId'], 32) as trace_id,
    otlp_id(span['spanId'], 16) as span_id,
    otlp_id(span['parentSpanId'], 16) as parent_span_id,
    otlp_time(span['startTimeUnixNano']) as started_at,
    otlp_time(span['endTimeUnixNano']) as ended_at,
    coalesce(nullif(own_name, ''), 'unnamed') as span_name,
    role,
    coalesce(
        span['status']['code'] in ('2', 'STATUS_CODE_ERROR', 'ERROR', 'Error')
        or value_of(keys, texts, 'langfuse.observation.level') = 'ERROR'
        or (
            value_of(keys, texts, 'error.type') is not null
            and coalesce(span['status']['code'], '0') in ('0', 'STATUS_CODE_UNSET')
        ),
        false
    ) as is_error,
    case
        when is_call then coalesce(
            named_tool, value_of(keys, texts, 'traceloop.entity.name'),
            nullif(regexp_replace(own_name, '^(execute_tool|(.* )?tools/call) ', ''), '')
        )
    end as tool_name,
    case
        when is_call then coalesce(
            value_of(keys, texts, 'gen_ai.tool.call.id'),
            value_of(keys, texts, 'tool_call.id'),
            value_of(keys, texts, 'tool.id'),
            value_of(keys, texts, 'ai.toolCall.id')
        )
    end as tool_call_id,
    coalesce(
        value_of(keys, texts, 'gen_ai.agent.name'), value_of(keys, texts, 'agent.name'),
        case
            when role = 'agent' then coalesce(
                value_of(keys, texts, 'traceloop.entity.name'),
                nullif(regexp_extract(own_name, '^invoke_agent (.+)', 1), ''),
                if(mark = 'agent', own_name, null)
            )
        end,
        value_of(keys, texts, 'gen_ai.agent.id')
    ) as agent_name,
    if(prefix(service, 'unknown_service'), null, service) as service,
    value_of(keys, texts, 'langfuse.trace.name') as trace_name,
    if(role = 'model', named_model, null) as model_name,
    case
        when role = 'model' then coalesce(
            json_number(usage, 'input'), json_number(usage, 'input_tokens'),
            json_number(usage, 'prompt_tokens'), value_of(keys, texts, 'gen_ai.usage.input_tokens'),
            value_of(keys, texts, 'gen_ai.usage.prompt_tokens'),
            value_of(keys, texts, 'llm.token_count.prompt'),
            value_of(keys, texts, 'ai.usage.promptTokens'), value_of(keys, texts, 'ai.usage.tokens')
        )
    end as input_tokens,
    case
        when role = 'model' then coalesce(
            json_number(usage, 'output'), json_number(usage, 'output_tokens'),
            json_number(usage, 'completion_tokens'),
            value_of(keys, texts, 'gen_ai.usage.output_tokens'),
            value_of(keys, texts, 'gen_ai.usage.completion_tokens'),
            value_of(keys, texts, 'llm.token_count.completion'),
            value_of(keys, texts, 'ai.usage.completionTokens')
        )
    end as output_tokens,
    case
        when role = 'model' then coalesce(
            json_number(costs, 'total'),
            list_sum(try(json_extract_string(costs, '$.*')::decimal(26, 12)[]))::varchar,
            value_of(keys, texts, 'gen_ai.usage.cost'), value_of(keys, texts, 'operation.cost'),
            value_of(keys, texts, 'llm.cost.total'),
            value_of(keys, texts, 'gen_ai.cost.total_cost'),
            list_sum(try(
                [
                    value_of(keys, texts, 'llm.cost.prompt'),
                    value_of(keys, texts, 'llm.cost.completion')
                ]::decimal(26, 12)[]
            ))::varchar
        )
    end as cost_usd,
    coalesce(span_environment(keys, texts), service_environment) as environment,
    case
        when role != 'model' then coalesce(
            value_of(keys, texts, 'gen_ai.tool.call.result'),
            value_of(keys, texts, 'langfuse.observation.output'),
            value_of(keys, texts, 'output.value'), value_of(keys, texts, 'tool_response'),
            value_of(keys, texts, 'traceloop.entity.output'),
            value_of(keys, texts, 'ai.toolCall.result'),
            value_of(keys, texts, 'gcp.vertex.agent.tool_response'),
            case
                when list_contains(keys, 'gen_ai.tool.call.result') then any_value_json(to_json(
                    span['attributes'][list_position(keys, 'gen_ai.tool.call.result')]['value']
                ))
            end
        )
    end as result
from classed
