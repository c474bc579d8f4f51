-- Langfuse spells a field in camel or snake case, and may hold an object as its text.

create or replace temp macro langfuse_fields(record) as json_transform(record, '{
    "id": "varchar", "type": "varchar", "name": "varchar", "level": "varchar",
    "environment": "varchar", "metadata": "varchar", "output": "varchar", "model": "varchar",
    "timestamp": "varchar", "usage": "varchar",
    "traceId": "varchar", "trace_id": "varchar", "traceName": "varchar", "trace_name": "varchar",
    "parentObservationId": "varchar", "parent_observation_id": "varchar",
    "startTime": "varchar", "start_time": "varchar", "endTime": "varchar", "end_time": "varchar",
    "providedModelName": "varchar", "provided_model_name": "varchar",
    "usageDetails": "varchar", "usage_details": "varchar",
    "costDetails": "varchar", "cost_details": "varchar",
    "inputUsage": "varchar", "input_usage": "varchar",
    "outputUsage": "varchar", "output_usage": "varchar",
    "totalCost": "varchar", "total_cost": "varchar",
    "calculatedTotalCost": "varchar", "calculated_total_cost": "varchar"
}');

create or replace temp macro langfuse_text(camel, snake) as
nullif(nullif(trim(coalesce(camel, snake)), ''), 'null');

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
if(try_cast(amount as double) = 0, null, langfuse_text(amount, null));
