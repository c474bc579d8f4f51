import json

from given import (
    NOON,
    after,
    attempt,
    execution,
    outcome,
    resolution,
    review,
    settlement,
    trace,
    unconfirmed,
)

UUID = "0b1c2d3e-0000-4000-8000-00000000abcd"


def september(day):
    return f"2026-09-{day:02}T12:00:00Z"


def test_complete_and_sound_records_have_no_findings(given):
    data = given(
        traces=[
            trace(str(d), at=september(d), basis="callback", ack=f"x{d}") for d in range(1, 31)
        ],
        resolutions=[],
        as_of="2026-10-01T12:00:00Z",
    )
    assert data.body["findings"] == []


def test_findings_about_evidence(given):
    data = given(
        traces=[
            unconfirmed("no-basis", basis=None),
            unconfirmed("none", basis="none"),
            unconfirmed("august", basis=None, at="2026-08-01T00:00:00Z", ref="old"),
            trace("nameless", basis="read_back"),
            trace("fits", basis="callback", ack="é" * 255, ref="r" * 512),
            trace("long-ack", ack="a" * 256),
            trace("long-ref", ref="r" * 513),
            trace("long-detail", effectEvidence={"detail": "d" * 2001}),
            trace("twin1", ref="same"),
            trace("twin2", ref="same"),
            trace("again", ref="old"),
        ],
        resolutions=[resolution("none", detail="d" * 2001), resolution("fits", detail="d" * 2000)],
    )
    assert data.found("missing_basis") == ["no-basis"]
    assert data.found("evidence_names_nothing") == ["nameless"]
    assert data.found("field_too_long") == ["long-ack", "long-detail", "long-ref", "none"]
    assert data.found("evidence_reused") == ["again", "twin1", "twin2"]
    assert data.by("findings", "record_id", "file row")["nameless"] == ("traces.jsonl", 4)
    reused = {"code": "evidence_reused", "severity": "high", "count": 3, "new": 3}
    assert reused in data.body["findings"]


def test_findings_about_resolutions(given):
    stopped = ["flagged_for_review", "limit_exceeded", "policy_blocked"]
    checked = ["backed", "pending", "unasked"]
    data = given(
        traces=[
            *(trace(status, status) for status in stopped),
            *map(unconfirmed, ["early", "ahead", "edge", *checked]),
        ],
        resolutions=[
            *map(resolution, stopped),
            resolution("early", at=after(seconds=-1)),
            resolution("ahead", at=after(seconds=301), recorded=NOON),
            resolution("edge", at=after(seconds=300), recorded=NOON),
            resolution("edge", at=NOON),
            *(resolution(id, basis="reconciliation", source="system") for id in checked),
        ],
        read_back_attempts=[attempt("backed", "success"), attempt("pending")],
    )
    assert data.found("resolved_but_never_ran") == ["limit_exceeded", "policy_blocked"]
    assert data.found("impossible_time") == ["ahead", "early"]
    assert data.found("read_back_unsupported") == ["pending", "unasked"]


def test_a_record_whose_subject_is_in_no_export_is_an_orphan(given):
    data = given(
        traces=[trace(), trace("mine", agent="b")],
        resolutions=[resolution(), resolution("lost1")],
        read_back_attempts=[attempt(), attempt("lost2")],
        executions=[execution()],
        settlements=[settlement(), settlement("lost3")],
        outcomes=[outcome()],
        reviews=[review(), review("lost4")],
        agent="b",
    )
    assert data.found("orphan_record") == ["lost1", "lost2", "lost3", "lost4"]


def test_findings_about_executions(given):
    data = given(
        executions=[
            execution(UUID, idempotencyKey="gatelion-0b1c2d3e00004000800000000000abcd"),
            execution("key", operation="write", idempotencyKey="gatelion-0"),
            execution("read", operation="read"),
            execution("failed-read", "failed", operation="read"),
            execution("self", requestedFor="approver-1", approvedBy="approver-1"),
            execution("other", requestedFor="approver-1", approvedBy="approver-2"),
            execution("inline", "Settled: it happened", role="auditor"),
        ],
        settlements=[settlement("self", role="Auditor"), settlement("other", role="admin")],
    )
    assert data.found("wrong_idempotency_key") == ["key"]
    assert data.found("read_ended_unknown") == ["read"]
    assert data.found("self_approved") == ["self"]
    assert data.found("settled_by_auditor") == ["inline", "self"]


def test_what_no_export_holds_is_not_supplied(given):
    bare = given(traces=[unconfirmed(basis=None)], executions=[execution()], outcomes=[outcome()])
    absent = ["effectEvidence", "resolutions", "reviews", "settlements", "violations"]
    assert bare.found("not_supplied") == absent
    fuller = given(
        traces=[unconfirmed(violations=[]), unconfirmed("t2")],
        resolutions=[resolution("t2", basis="reconciliation")],
        executions=[execution()],
        settlements=[],
        outcomes=[outcome()],
        reviews=[],
    )
    assert fuller.found("not_supplied") == ["source"]


def test_findings_about_the_files(given, tmp_path):
    page = tmp_path / "page.json"
    page.write_text(json.dumps({"data": [trace(ref="r"), trace("t2")], "meta": {"total": 3}}))
    short = given(page, traces=[trace()])
    assert (short.found("export_incomplete"), short.found("copies_differ")) == (["traces"], ["t1"])
    whole = given(page, traces=[trace("t2"), trace("t3")])
    assert whole.found("export_incomplete") == whole.found("copies_differ") == []


def test_gaps_in_the_data(given):
    days = [day for day in range(1, 29) if day != 10]
    data = given(
        traces=[trace(f"a{day}", at=september(day)) for day in days]
        + [trace(f"b{day}", at=september(day), agent="b") for day in (1, 2, 3)]
    )
    assert set(data.column("gap_in_data", "detail")) == {
        "No record on 2026-09-10",
        "No record from 2026-09-29 to 2026-09-30",
        "b has no record after 2026-09-03",
        "The last record is from 2026-09-28T12:00:00.000Z, long before as-of",
    }


def test_own_read_backs_and_a_providers_file_hide_no_stale_or_missing_export(given):
    late, own = "2026-10-04T12:00:00Z", {"origin": "execlave-reports"}
    data = given(
        traces=[unconfirmed("t1")],
        resolutions=[resolution("t1", basis="reconciliation", source="system", at=late, **own)],
        read_back_attempts=[attempt("t1", "success", at=late, **own)],
        effects=[{"reference": "r1", "status": "paid", "occurredAt": late}],
        as_of="2026-10-04T13:00:00Z",
    )
    assert "as_of" in data.found("gap_in_data")
    assert "resolutions" in data.found("not_supplied")
