insert into signed_days by name
select unnest(from_json($rows, '[{
    "report": "integer", "day": "date", "starts_at": "timestamptz", "ends_at": "timestamptz",
    "counts": "map(varchar, bigint)", "first_at": "timestamptz", "last_at": "timestamptz"
}]'), max_depth := 2)
