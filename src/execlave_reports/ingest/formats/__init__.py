"""How bytes become rows: CSV, JSON, Parquet and workbooks."""
