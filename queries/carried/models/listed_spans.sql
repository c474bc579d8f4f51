-- How far the previous report's records reached.
-- grain: a kind of record
-- build: given
-- otherwise: empty

create temp table listed_spans (
    kind varchar,
    last_at timestamptz
)
