"""The polars script, with the checks that evidence needs: FOLDER START END AS_OF.

It hashes the files, validates required fields and keywords, drops copies and refuses conflicts.
"""

import hashlib
import json
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from pathlib import Path

import polars as pl

from benchmarks.baselines.report_polars import RESOLUTION, TEXT, TRACE, by_agent, scan

ENDED = ["success", "error", "timeout"]
STOPPED = ["policy_blocked", "limit_exceeded", "flagged_for_review"]
BASES = ["read_back", "callback", "reconciliation", "manual"]
EVIDENCE = pl.col("effectEvidence").struct.field("basis")

# A time that does not parse stops `by_agent`.
VALID_TRACE = pl.all_horizontal(
    pl.col("traceId", "agentId", "timestamp").str.len_bytes() > 0,
    pl.col("status").is_in([*ENDED, *STOPPED, "effect_unconfirmed"]),
    EVIDENCE.is_in([*BASES, "acknowledgement", "none"]).fill_null(True),
)
VALID_RESOLUTION = pl.all_horizontal(
    pl.col("id", "traceId", "observedAt", "recordedAt").str.len_bytes() > 0,
    pl.col("resolvedStatus").is_in(ENDED),
    pl.col("basis").is_in(BASES),
    pl.col("source").is_in(["agent", "system", "user"]),
)


def digest(path):
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def checked(folder, kind, schema, key, valid):
    rows = scan(folder, kind, schema).collect(engine="streaming")
    sound, hashes = rows.select(
        sound=valid.fill_null(False).all(), hashes=pl.col(key).hash().n_unique()
    ).row(0)
    if not sound:
        sys.exit(f"Some {kind} are invalid.")
    if hashes == rows.height:  # the usual case, and cheaper than comparing the ids
        return rows.lazy()
    # Whole records are compared only where an id repeats.
    repeated = rows.lazy().filter(pl.col(key).is_duplicated())
    whole = pl.scan_ndjson(f"{folder}/{kind}-*.jsonl").join(repeated, on=key, how="semi")
    if whole.unique().collect()[key].is_duplicated().any():
        sys.exit(f"Some {kind} conflict.")
    return rows.lazy().unique(key)


if __name__ == "__main__":
    folder, window = sys.argv[1], map(datetime.fromisoformat, sys.argv[2:])
    with ThreadPoolExecutor() as pool:
        digests = pool.map(digest, sorted(Path(folder).glob("*.jsonl")))  # while polars reads
        traces = checked(folder, "traces", TRACE, "traceId", VALID_TRACE)
        schema = RESOLUTION | {"id": TEXT, "resolvedStatus": TEXT}
        resolutions = checked(folder, "resolutions", schema, "id", VALID_RESOLUTION)
        agents = by_agent(traces, resolutions, *window).collect(engine="streaming")
        print(*digests, sep="\n", file=sys.stderr)
    print(json.dumps({"agents": agents.to_dicts()}))
