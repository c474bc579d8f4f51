-- Reads each call's result for its receipt and its status, and drops it. A result may lie in
-- envelopes, whose own fields count only where what they hold has no such field.

with named as (
    select *, composed(trim(coalesce(tool_name, span_name))) as called from ({spans})
),

chosen as (
    select *, if(role in ('model', 'agent', 'handoff'), null, {reading}) as reading from named
),

outermost as (
    select *, if(reading is null, null, as_document(result::varchar)) as first_layer from chosen
),

opened as (select *, enclosed(first_layer) as second_layer from outermost),

opened_twice as (select *, enclosed(second_layer) as third_layer from opened),

layered as (
    select *, [enclosed(third_layer), third_layer, second_layer, first_layer] as layers
    from opened_twice
)

select
    * exclude (result, called, reading, first_layer, second_layer, third_layer, layers),
    if(first_layer is null, null, result_field(layers, reading['reference'])) as receipt,
    case
        when first_layer is not null
            then list_contains(reading['failed'], lower(result_field(layers, reading['status'])))
    end as is_failed_result
from layered
