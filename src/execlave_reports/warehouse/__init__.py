"""The DuckDB database, its tables and the named queries."""
