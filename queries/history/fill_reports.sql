insert into signed_reports by name
select unnest(from_json($rows, '[{
    "report": "integer", "compared": "varchar", "digests": "varchar[]", "rejected": "bigint"
}]'), max_depth := 2)
