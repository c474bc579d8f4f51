"""Where the records are in a table's rows. Each dialect is a file in `queries/dialects/`."""
