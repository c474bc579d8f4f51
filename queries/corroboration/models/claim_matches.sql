-- The effects that a trace names, itself or through a resolution.
-- grain: a span, an identifier and a system
-- build: table

select trace_id, system_name, weight, known_effects.rowid as effect_id, span_no
from (select distinct * from claimed_references) as claimed
inner join known_effects using (reference)
