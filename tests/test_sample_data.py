"""The shipped sample data, checked in plain Python and without the product's own queries."""

import csv
import hashlib
import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
import rfc8785
from proofledger import verify_event_chain

ROOT = Path(__file__).parents[1]
EXPORTS = ROOT / "sample_data" / "exports"
AS_OF = "2026-10-01T06:00:00.000Z"
RAN = {"success", "error", "timeout", "effect_unconfirmed"}
OBSERVED = {"read_back", "callback"}


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def pages(kind):
    return [json.loads(p.read_bytes()) for p in EXPORTS.glob(f"execlave/{kind}-*.json")]


def records(kind):
    """Each distinct record of a kind, once."""
    files = EXPORTS.glob(f"execlave/{kind}-*.jsonl")
    rows = [json.loads(line) for path in files for line in path.read_bytes().splitlines()]
    rows += [row for page in pages(kind) for row in page["data"]]
    return list({json.dumps(row): row for row in rows}.values())


def coverage(month):
    """Section 07 of Execlave's "Effect Confirmation" page."""
    resolutions = records("resolutions")
    resolved = {r["traceId"] for r in resolutions}
    observed = {
        r["traceId"]
        for r in resolutions
        if r["basis"] in OBSERVED or (r["basis"], r["source"]) == ("reconciliation", "system")
    }
    ran = [t for t in records("traces") if t["timestamp"][:7] == month and t["status"] in RAN]
    accepted = {t["traceId"] for t in ran if t["status"] == "effect_unconfirmed"}
    confirmed = len(ran) - len(accepted - observed)
    unevidenced = sum(
        t["status"] == "success" and t.get("effectEvidence", {}).get("basis") not in OBSERVED
        for t in ran
    )
    return {
        "coveragePct": round(100 * confirmed / len(ran), 1),
        "confirmed": confirmed,
        "unevidencedSuccess": unevidenced,
        "evidencedPct": round(100 * (confirmed - unevidenced) / len(ran), 1),
        "unconfirmed": len(accepted - observed),
        "total": len(ran),
        "backlog": len(accepted - resolved),
    }


@pytest.mark.parametrize("folder", ["exports", "tampered", "telemetry/exports"])
def test_committed_files_are_what_the_generator_writes(tmp_path, folder):
    subprocess.run([sys.executable, "-m", "sample_data.generator", tmp_path], cwd=ROOT, check=True)
    written, committed = contents(tmp_path / folder), contents(EXPORTS.parent / folder)
    assert sorted(written) == sorted(committed)
    assert [name for name in written if written[name] != committed[name]] == []


def test_september_is_the_vendors_example():
    assert coverage("2026-09") == {
        "coveragePct": 91.4,
        "confirmed": 1828,
        "unevidencedSuccess": 212,
        "evidencedPct": 80.8,
        "unconfirmed": 172,
        "total": 2000,
        "backlog": 38,
    }


@pytest.mark.parametrize("figure", ["coveragePct", "evidencedPct"])
def test_august_is_worse(figure):
    assert coverage("2026-08")[figure] < coverage("2026-09")[figure]


def test_july_is_a_small_pilot_that_leaves_nothing_open():
    july = coverage("2026-07")
    assert (july["total"], july["unconfirmed"], july["backlog"]) == (300, 2 + 11 + 5, 0)


def test_traces_cover_every_day_and_run_up_to_the_as_of_time():
    times = [t["timestamp"] for t in records("traces")]
    assert len({time[:10] for time in times}) == 31 + 31 + 30 + 1
    assert "2026-10-01T05" < max(times) <= AS_OF


def test_resolutions_follow_their_trace_and_precede_the_as_of_time():
    traced = {t["traceId"]: t["timestamp"] for t in records("traces")}
    for r in records("resolutions"):
        assert traced[r["traceId"]] < r["observedAt"] <= r["recordedAt"] <= AS_OF


def test_evidence_obeys_the_vendors_ingest_rules():
    for trace in records("traces"):
        evidence = trace.get("effectEvidence", {})
        if trace["status"] == "effect_unconfirmed":
            assert evidence["basis"] in {"acknowledgement", "none"}
        if evidence.get("basis") in OBSERVED:
            assert evidence.keys() & {"effectRef", "acknowledgementId"}


@pytest.mark.parametrize(("kind", "identity"), [("traces", "traceId"), ("resolutions", "id")])
def test_repeated_records_agree_and_pages_are_complete(kind, identity):
    assert set(Counter(row[identity] for row in records(kind)).values()) == {1}
    rows = sum(len(page["data"]) for page in pages(kind))
    assert {page["meta"]["total"] for page in pages(kind)} == {rows}


def test_the_readme_names_only_traces_that_exist():
    words = (ROOT / "sample_data" / "README.md").read_text(encoding="utf-8").split("`")
    named = {word for word in words if word.startswith("tr_")}
    assert named
    assert named <= {t["traceId"] for t in records("traces")}


def test_the_providers_list_has_the_stories_that_the_readme_tells():
    rows = list(csv.DictReader((EXPORTS / "payments/refunds.csv").read_text("utf-8").splitlines()))
    listed = {row["Reference"]: row["Status"] for row in rows}
    outcomes = {}
    for r in records("resolutions"):
        outcomes.setdefault(r["traceId"], set()).add(r["resolvedStatus"])
    said = {"success": Counter(), "backlog": Counter()}
    for t in records("traces"):
        if t["agentId"] == "refund-agent" and t["status"] == "effect_unconfirmed":
            word = listed.pop(t["effectEvidence"]["acknowledgementId"], None)
            outcome = "+".join(outcomes.get(t["traceId"], ["backlog"]))
            if t["timestamp"][:7] == "2026-09" and outcome in said:
                said[outcome][word] += 1
    assert said["success"] == {"Settled": 329, "Returned by bank": 3, None: 3}
    assert said["backlog"] == {"Settled": 1, "Declined": 1, "Processing": 3}
    assert (len(rows), len(listed)) == (676 + 49, 4)


def lines(pattern):
    files = sorted(EXPORTS.glob(pattern))
    return [json.loads(line) for path in files for line in path.read_bytes().splitlines()]


def test_the_other_vendors_records_are_of_traced_actions():
    traces = records("traces")
    executions, outcomes = lines("gatelion/executions-*"), lines("proofledger/outcomes-*")
    assert executions and outcomes
    assert {(e["agentId"], e["timestamp"]) for e in executions} <= {
        (t["agentId"], t["timestamp"]) for t in traces
    }
    assert {(o["agentId"], o["runId"].replace("run_", "tr_")) for o in outcomes} <= {
        (t["agentId"], t["traceId"]) for t in traces
    }


def test_settlements_and_reviews_follow_their_subject_and_precede_the_as_of_time():
    sent = {e["executionId"]: e["timestamp"] for e in lines("gatelion/executions-*")}
    done = {o["id"]: o["completedAt"] for o in lines("proofledger/outcomes-*")}
    pairs = [(sent[s["executionId"]], s["settledAt"]) for s in lines("gatelion/settlements*")]
    pairs += [(done[r["outcomeId"]], r["reviewedAt"]) for r in lines("proofledger/reviews*")]
    assert len(pairs) == 17 + 20
    assert all(subject < later <= AS_OF for subject, later in pairs)


def test_the_vendors_verifier_accepts_every_proofledger_run():
    runs = {}
    for event in lines("proofledger/events.jsonl"):
        runs.setdefault(event["runId"], []).append(event)
    assert {verify_event_chain(run)["valid"] for run in runs.values()} == {True}


def test_the_gateway_log_is_one_rfc_8785_chain_of_everything_since_the_pilot():
    events, link = lines("gatelion/audit-events-*"), "0" * 64
    for sequence, event in enumerate(events, 1):
        assert (event["sequence"], event["previousHash"]) == (sequence, link)
        link = event.pop("hash")
        assert link == hashlib.sha256(rfc8785.dumps(event)).hexdigest()
    named = [e for e in lines("gatelion/executions-*") if e["timestamp"] >= "2026-08"]
    named += lines("gatelion/settlements*")
    assert Counter(e["subjectId"] for e in events) == Counter(r["executionId"] for r in named)


def test_the_tampered_copy_differs_only_in_event_512():
    pairs = zip(lines("gatelion/audit-events-2026-08.jsonl"), lines("../tampered/*"), strict=True)
    assert [honest["sequence"] for honest, copy in pairs if honest != copy] == [512]
