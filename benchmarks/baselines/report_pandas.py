"""The report's figures as an analyst would compute them: FOLDER START END AS_OF."""

import json
import sys
from pathlib import Path

import pandas as pd

folder = Path(sys.argv[1])
start, end, as_of = map(pd.Timestamp, sys.argv[2:])
OBSERVED = ["read_back", "callback"]


def read(kind):
    files = sorted(folder.glob(f"{kind}-*.jsonl"))
    return pd.concat([pd.read_json(path, lines=True) for path in files], ignore_index=True)


traces = read("traces").drop_duplicates("traceId")
traces["timestamp"] = pd.to_datetime(traces["timestamp"], utc=True)
traces = traces[
    traces["status"].isin(["success", "error", "timeout", "effect_unconfirmed"])
    & traces["timestamp"].between(start, end, inclusive="left")
    & (traces["timestamp"] <= as_of)
]

resolutions = read("resolutions").drop_duplicates("id")
for column in ("observedAt", "recordedAt"):
    resolutions[column] = pd.to_datetime(resolutions[column], utc=True)
resolutions = resolutions[resolutions["recordedAt"] <= as_of]
confirming = resolutions["basis"].isin(OBSERVED) | (
    (resolutions["basis"] == "reconciliation") & (resolutions["source"] == "system")
)
resolutions["confirmed_at"] = resolutions["observedAt"].where(confirming)
# Where the statuses differ the trace is contradicted, so it does not matter which is the latest.
ledger = resolutions.groupby("traceId").agg(
    confirmed_at=("confirmed_at", "min"),
    statuses=("resolvedStatus", "nunique"),
    outcome=("resolvedStatus", "last"),
)

df = traces.merge(ledger, on="traceId", how="left")
evidence = df["effectEvidence"].str
evidenced = evidence.get("basis").isin(OBSERVED) & (
    evidence.get("effectRef").notna() | evidence.get("acknowledgementId").notna()
)
accepted = df["status"] == "effect_unconfirmed"
agreed = df["statuses"] == 1
df["confirmed"] = ~accepted | df["confirmed_at"].notna()
df["unevidenced"] = (df["status"] == "success") & ~evidenced
df["resolved"] = df["statuses"].notna()
df["backlog"] = accepted & ~df["resolved"]
df["contradicted"] = df["statuses"] > 1
df["overturned"] = ~accepted & agreed & (df["outcome"] != df["status"])
df["confirmedFailed"] = accepted & df["confirmed"] & agreed & (df["outcome"] != "success")
df["closedWithoutConfirmation"] = ~df["confirmed"] & df["resolved"]
waited = (df["confirmed_at"] - df["timestamp"]).dt.total_seconds() / 60
df["minutes"] = waited.clip(lower=0).where(accepted)


def figures(rows):
    total, confirmed = len(rows), int(rows["confirmed"].sum())
    unevidenced = int(rows["unevidenced"].sum())
    minutes = rows["minutes"].dropna()
    return {
        "confirmationCoverage": {
            "total": total,
            "confirmed": confirmed,
            "unconfirmed": total - confirmed,
            "unevidencedSuccess": unevidenced,
            "backlog": int(rows["backlog"].sum()),
            "coveragePct": 100 * confirmed / total,
            "evidencedPct": 100 * (confirmed - unevidenced) / total,
        },
        "timeToConfirmation": {
            "count": len(minutes),
            "medianMinutesToConfirmation": minutes.median() if len(minutes) else None,
            "p95MinutesToConfirmation": minutes.quantile(0.95) if len(minutes) else None,
        },
    }


derived = ["resolved", "contradicted", "overturned", "confirmedFailed", "closedWithoutConfirmation"]
report = {
    **figures(df),
    "derivedOutcomes": {name: int(df[name].sum()) for name in derived},
    "agents": [{"agentId": agent, **figures(rows)} for agent, rows in df.groupby("agentId")],
}
print(json.dumps(report))
