-- The effects that a trace names, itself or through a resolution.
-- grain: a trace, an identifier and a system
-- build: table

select trace_id, system_name, weight, known_effects.rowid as effect_id
from claimed_references
inner join known_effects using (reference)
