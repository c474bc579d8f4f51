"""Runs SQL: the schema, the named queries and a session's views."""
