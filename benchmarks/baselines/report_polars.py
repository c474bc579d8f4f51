"""Per-agent coverage and percentiles, tuned for speed: FOLDER START END AS_OF.

It validates nothing, hashes nothing and keeps duplicates, so it is a floor and not a rival.
"""

import json
import sys
from datetime import datetime

import polars as pl

OBSERVED = ["read_back", "callback"]
TEXT = pl.String
TRACE = dict.fromkeys(["traceId", "agentId", "timestamp", "status"], TEXT)
TRACE["effectEvidence"] = pl.Struct({"basis": TEXT})
RESOLUTION = dict.fromkeys(["traceId", "basis", "source", "observedAt", "recordedAt"], TEXT)


def scan(folder, kind, schema):
    # A stated schema skips inference, and the prompts are never kept.
    return pl.scan_ndjson(f"{folder}/{kind}-*.jsonl", schema=schema)


def moment(name):
    return pl.col(name).str.to_datetime("%Y-%m-%dT%H:%M:%S%.3fZ", time_zone="UTC")


def by_agent(traces, resolutions, start, end, as_of):
    basis, status = pl.col("basis"), pl.col("status")
    confirming = basis.is_in(OBSERVED) | (
        (basis == "reconciliation") & (pl.col("source") == "system")
    )
    ledger = (
        resolutions.filter(moment("recordedAt") <= as_of)
        .with_columns(confirmed_at=pl.when(confirming).then(moment("observedAt")))
        .group_by("traceId")
        .agg(pl.col("confirmed_at").min(), resolutions=pl.len())
    )

    accepted = status == "effect_unconfirmed"
    evidenced = pl.col("effectEvidence").struct.field("basis").is_in(OBSERVED).fill_null(False)
    waited = (pl.col("confirmed_at") - pl.col("timestamp")).dt.total_milliseconds() / 60_000
    total, confirmed, minutes = pl.col("total"), pl.col("confirmed"), pl.col("minutes")

    return (
        traces.with_columns(moment("timestamp"))
        .filter(
            status.is_in(["success", "error", "timeout", "effect_unconfirmed"]),
            pl.col("timestamp").is_between(start, end, closed="left"),
            pl.col("timestamp") <= as_of,
        )
        .join(ledger, on="traceId", how="left")
        .select(
            "agentId",
            confirmed=~accepted | pl.col("confirmed_at").is_not_null(),
            unevidencedSuccess=(status == "success") & ~evidenced,
            backlog=accepted & pl.col("resolutions").is_null(),
            minutes=pl.when(accepted).then(waited.clip(lower_bound=0)),
        )
        .group_by("agentId")
        .agg(
            pl.col("confirmed", "unevidencedSuccess", "backlog").sum(),
            total=pl.len(),
            count=minutes.count(),
            medianMinutesToConfirmation=minutes.median(),
            p95MinutesToConfirmation=minutes.quantile(0.95, "linear"),
        )
        .select(
            "agentId",
            confirmationCoverage=pl.struct(
                "total",
                "confirmed",
                "unevidencedSuccess",
                "backlog",
                coveragePct=100.0 * confirmed / total,
                evidencedPct=100.0 * (confirmed - pl.col("unevidencedSuccess")) / total,
            ),
            timeToConfirmation=pl.struct(
                "count", "medianMinutesToConfirmation", "p95MinutesToConfirmation"
            ),
        )
    )


if __name__ == "__main__":
    folder, window = sys.argv[1], map(datetime.fromisoformat, sys.argv[2:])
    traces, resolutions = scan(folder, "traces", TRACE), scan(folder, "resolutions", RESOLUTION)
    agents = by_agent(traces, resolutions, *window).collect(engine="streaming")
    print(json.dumps({"agents": agents.to_dicts()}))
