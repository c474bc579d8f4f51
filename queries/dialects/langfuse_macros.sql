-- Langfuse spells a field in camel or snake case, and may hold an object as its text.

create or replace temp macro langfuse_fields(observation) as {
    'keys': list_transform(json_keys(observation), lambda held: lower(replace(held, '_', ''))),
    'texts': json_extract_string(observation, '$.*')
};

create or replace temp macro langfuse_field(own, name) as
nullif(nullif(trim(own['texts'][list_position(own['keys'], lower(name))]), ''), 'null');

create or replace temp macro langfuse_object(raw) as
try(if(prefix(raw, '"'), raw ->> '$', raw)::json);

-- What the instrumentation said, which Langfuse keeps in the metadata, nested or flat.
create or replace temp macro langfuse_attribute(name) as
nullif(coalesce(attributes ->> ('/' || name), metadata ->> ('/attributes.' || name)), '');

-- Langfuse's own rule: the input is every kind of usage with that word in its name.
create or replace temp macro langfuse_sum(details, word) as list_sum(list_transform(
    list_filter(json_keys(details), lambda kind: contains(kind, word)),
    lambda kind: try_cast(details ->> ('/' || kind) as decimal(26, 12))
))::varchar;

-- Outside the details, Langfuse writes 0 for what it does not know.
create or replace temp macro langfuse_known(amount) as
if(regexp_full_match(amount, '\D*0[^1-9]*'), null, amount);

-- `side` is 'input' or 'output'.
create or replace temp macro langfuse_tokens(own, details, side, openai_key) as coalesce(
    langfuse_sum(details, side), details ->> openai_key,
    langfuse_known(coalesce(
        langfuse_field(own, side || 'Usage'),
        langfuse_object(langfuse_field(own, 'usage')) ->> side
    ))
);

create or replace temp macro langfuse_resource(held, name) as coalesce(
    at_path(langfuse_object(held ->> 'resourceAttributes'), name),
    at_path(held, 'resourceAttributes.' || name)
);
