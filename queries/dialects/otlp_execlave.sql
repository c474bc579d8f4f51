-- The Execlave SDK's OTLP mode wraps each trace in a span of its own, timed when it is sent.
-- It sends no effect evidence, and no id for a step of a trace, so each takes its wrapper's.

with lines as (select * from {source})  -- noqa: ST03

select
    null::varchar as problem,
    {dimensions},
    value_of(keys, texts, 'Execlave.trace_id') as trace_id,
    value_of(keys, texts, 'Execlave.agent_id') as agent_id,
    otlp_time(span['startTimeUnixNano']) as created_at,
    coalesce(value_of(keys, texts, 'Execlave.status'), 'success') as status,
    coalesce(span_environment(keys, texts), service_environment) as environment,
    value_of(keys, texts, 'gen_ai.request.model') as model_name,
    value_of(keys, texts, 'gen_ai.usage.prompt_tokens') as prompt_tokens,
    value_of(keys, texts, 'gen_ai.usage.completion_tokens') as completion_tokens,
    value_of(keys, texts, 'Execlave.cost_usd') as cost_usd,
    value_of(keys, texts, 'Execlave.duration_ms') as duration_ms,
    value_of(keys, texts, 'Execlave.span_type') as span_type,
    value_of(keys, texts, 'error.type') as error_type,
    otlp_id(span['spanId'], 16) as span_id
from otlp_spans('lines')
where list_contains(keys, 'Execlave.trace_id')
