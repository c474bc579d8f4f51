"""Files to rows, in one direction: see `pipeline.py`. Every file is accounted for in a ledger."""
