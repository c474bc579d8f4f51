-- The chains as the previous report pinned them. The program fills it from that report's listing.
-- grain: a chain
-- build: given

create temp table pins (
    chain varchar,
    recipe varchar,
    is_run boolean,
    first_hash varchar,
    head_hash varchar,
    event_count bigint,
    last_at timestamptz,
    fields_sha256 varchar,
    is_recomputed boolean,
    break_reason varchar,
    break_event_id varchar,
    break_head_hash varchar
)
