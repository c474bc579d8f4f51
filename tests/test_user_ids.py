"""A report folder goes to outsiders, so it names no user."""

from given import execution, outcome, review, settlement, trace


def test_no_file_of_the_folder_names_a_user(given, tmp_path):
    inline = {"happened": True, "settledBy": "person-inline", "role": "auditor"}
    found = given(
        traces=[trace(userId="person-user")],
        executions=[
            execution(requestedFor="person-self", approvedBy="person-self"),
            execution("e2", **inline),
        ],
        settlements=[
            settlement(by="person-auditor", role="auditor", note="Asked person-note"),
            settlement(happened=False, by="person-second"),
            settlement("unknown", by="person-orphan"),
        ],
        outcomes=[outcome(status="awaiting_human_review", userId="person-owner")],
        reviews=[review(reviewedBy="person-reviewer"), review("unknown", reviewedBy="person-x")],
    )
    assert found.found("self_approved") == ["e1"]
    assert found.found("settled_by_auditor") == ["e1", "e2"]

    found.dataset.write_report(tmp_path / "out", None, "html")

    files = [path for path in (tmp_path / "out").rglob("*") if path.is_file()]
    assert {"period_executions.csv", "findings.csv", "report.html"} <= {f.name for f in files}
    assert [path.name for path in files if b"person-" in path.read_bytes()] == []
    assert found.by("period_executions", "execution_id", "settled_by")["e2"] == "person-inline"
    assert "person-self" in str(found.dataset.explain("e1").timeline)
