-- The rows of the checks in the settings.
-- grain: an own check and a record
-- build: given
-- otherwise: empty

create temp table own_findings (
    code varchar,
    severity varchar,
    record_id varchar,
    agent_id varchar,
    detail varchar,
    file varchar,
    row bigint
)
