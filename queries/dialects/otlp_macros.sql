-- OTLP's JSON: its spans, ids, times and attributes.

create or replace temp macro attribute_keys(attributes) as
list_transform(attributes, lambda given: given['key']);

create or replace temp macro attribute_texts(attributes) as list_transform(
    attributes,
    lambda given: coalesce(
        nullif(given['value']['stringValue'], ''), given['value']['intValue'],
        given['value']['doubleValue'], given['value']['boolValue']
    )
);

create or replace temp macro value_of(keys, texts, name) as texts[list_position(keys, name)];

create or replace temp macro of_resource(resource, name) as value_of(
    attribute_keys(resource['attributes']), attribute_texts(resource['attributes']), name
);

-- Protobuf's own JSON has base64 where OTLP has hex. An id of zeros stands for none.
create or replace temp macro otlp_id(raw, digits) as case
    when ltrim(raw, '0') = '' or raw = 'AAAAAAAAAAA=' then null
    when strlen(raw) = digits then lower(raw)
    when strlen(raw) * 3 in (2 * digits + 1, 2 * digits + 2, 2 * digits + 4, 2 * digits + 8)
        then coalesce(lower(hex(try(from_base64(rpad(
            translate(raw, '-_', '+/'), (strlen(raw)::int + 3) // 4 * 4, '='
        ))))), raw)
    else lower(raw)
end;

create or replace temp macro otlp_time(nanos) as
try(make_timestamp(nullif(try_cast(nanos as bigint), 0) // 1000));

-- A structured value as plain JSON, to a depth of three.
create or replace temp macro any_scalar(given) as coalesce(
    given -> 'stringValue', given -> 'intValue', given -> 'doubleValue', given -> 'boolValue',
    'null'::json
)::varchar;

create or replace temp macro any_items(given) as
json_extract(coalesce(given -> 'kvlistValue', given -> 'arrayValue'), '$.values[*]');

create or replace temp macro any_joined(given, texts) as case
    when (given ->> 'kvlistValue') is not null
        then '{' || array_to_string(list_transform(
            list_zip(any_items(given), texts), lambda pair: (pair[1] -> 'key') || ':' || pair[2]
        ), ',') || '}'
    when (given ->> 'arrayValue') is not null then '[' || array_to_string(texts, ',') || ']'
end;

create or replace temp macro any_shallow(given) as coalesce(any_joined(given, list_transform(
    any_items(given), lambda third: any_scalar(coalesce(third -> 'value', third))
)), any_scalar(given));

create or replace temp macro any_nested(given) as coalesce(any_joined(given, list_transform(
    any_items(given), lambda item: any_shallow(coalesce(item -> 'value', item))
)), any_scalar(given));

create or replace temp macro any_value_json(given) as any_joined(given, list_transform(
    any_items(given), lambda top: any_nested(coalesce(top -> 'value', top))
));

-- A line with no spans gives one row, which says what it is instead. Unnesting a list of one
-- beside another keeps that row, where `coalesce` would copy every span.
create or replace temp macro otlp_spans(lines) as table
    with resources as (
        select
            case
                when resourcespans is not null then null
                when resourcelogs is not null then 'OpenTelemetry logs'
                when resourcemetrics is not null then 'OpenTelemetry metrics'
                when resourceprofiles is not null then 'OpenTelemetry profiles'
            end as signal,
            if(resourcespans is null and signal is null, coalesce(problem, 'not_telemetry'), null)
                as unread,
            unnest(resourcespans) as held,
            unnest([1]) as kept_line
        from query_table(lines)
    ),

    scopes as (
        select
            signal,
            if(len(held['instrumentationLibrarySpans']) > 0, 'old_otlp', unread) as line_problem,
            of_resource(held['resource'], 'service.name') as service,
            coalesce(
                of_resource(held['resource'], 'deployment.environment.name'),
                of_resource(held['resource'], 'deployment.environment'),
                of_resource(held['resource'], 'langfuse.environment')
            ) as service_environment,
            attribute_keys(held['resource']['attributes']) as resource_keys,
            attribute_texts(held['resource']['attributes']) as resource_texts,
            unnest(held['scopeSpans']) as scope,
            unnest([1]) as kept_resource
        from resources
    ),

    flat as (
        select
            * exclude (scope),
            unnest(scope['spans']) as span,
            unnest(if(coalesce(signal, line_problem) is null, [], [1])) as kept_scope
        from scopes
    )

    select
        *,
        attribute_keys(span['attributes']) as keys,
        attribute_texts(span['attributes']) as texts
    from flat;

create or replace temp macro span_environment(keys, texts) as coalesce(
    value_of(keys, texts, 'deployment.environment.name'),
    value_of(keys, texts, 'deployment.environment'),
    value_of(keys, texts, 'langfuse.environment')
);

create or replace temp macro json_number(object_text, name) as
case when object_text is not null then try(object_text ->> name) end;
