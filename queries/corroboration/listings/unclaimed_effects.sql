-- Effects of the period, or with no time, that no known trace names.
-- grain: a system and a reference
-- order: system_name, occurred_at, reference
-- needs: effects
-- build: table
--   system_name: The system of record.

select system_name, reference, status, occurred_at, files.label as file, row
from known_effects
anti join claim_matches on known_effects.rowid = claim_matches.effect_id
inner join stored.files using (file_id)
where coalesce(in_period(occurred_at), true)
