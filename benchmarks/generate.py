"""Writes one shape of data with DuckDB: `python -m benchmarks.generate SHAPE_AS_JSON FOLDER`."""

import json
import sys
from datetime import datetime
from pathlib import Path

import duckdb

from benchmarks.shapes import END, START, Shape


def generate(shape: Shape, folder: Path) -> None:
    seconds = int((datetime.fromisoformat(END) - datetime.fromisoformat(START)).total_seconds())
    with duckdb.connect(config={"autoinstall_known_extensions": False}) as db:
        for name, value in {**vars(shape), "start": START, "seconds": seconds}.items():
            db.execute(f"set variable {name} = ?", [value])
        db.execute(Path(__file__).with_name("generate.sql").read_text())
        for kind in ("traces", "resolutions"):
            # Only parts that have rows: a zero-byte export is an error.
            for (part,) in db.execute(f"select distinct part from {kind}").fetchall():
                db.execute(
                    f"copy (select * exclude (part) from {kind} where part = {part})"
                    " to ? (format json)",
                    [str(folder / f"{kind}-{part:04}.jsonl")],
                )


if __name__ == "__main__":
    generate(Shape(**json.loads(sys.argv[1])), Path(sys.argv[2]))
