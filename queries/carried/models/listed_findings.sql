-- The previous report's findings.
-- grain: a finding and a record
-- build: given
-- otherwise: empty

create temp table listed_findings (
    code varchar,
    record_id varchar,
    agent_id varchar,
    detail varchar
)
