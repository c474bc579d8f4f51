-- The entries under `[prices]`. Dollars for a million tokens, in picos, are attos for one token.
-- grain: a model's name

select
    composed(key) as model_name,
    picos(max((value ->> 'input')::decimal(26, 12))) as input_attos,
    picos(max((value ->> 'output')::decimal(26, 12))) as output_attos
from json_each(getvariable('settings') -> 'prices')
group by all
