-- The actions that those reports name. The program fills it from their listings.
-- grain: a row of a listing
-- build: given

create temp table signed_actions (
    report integer,
    trace_id varchar,
    span_id varchar,
    timestamp timestamptz,
    recorded_status varchar
)
