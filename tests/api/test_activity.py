from given import after, execution, outcome, resolution, review, settlement, trace, unconfirmed


def classes(loaded):
    found = {}
    for row in loaded.rows("activity"):
        found.setdefault(row["class"], set()).add(row["record_id"])
    return found


def test_traces(given):
    waited = ("open", "seen", "seen-failing", "closed", "disputed")
    loaded = given(
        traces=[
            trace("blocked", "policy_blocked"),
            trace("limited", "limit_exceeded"),
            trace("flagged", "flagged_for_review"),
            trace("error", "error"),
            trace("timeout", "timeout"),
            trace("claimed"),
            trace("evidenced", basis="read_back", ref="r1"),
            trace("overturned", basis="read_back", ref="r2"),
            trace("august", at="2026-08-31T23:59:59Z"),
            *map(unconfirmed, waited),
        ],
        resolutions=[
            resolution("seen"),
            resolution("seen-failing", "error"),
            resolution("overturned", "error"),
            resolution("closed", basis="manual"),
            resolution("disputed"),
            resolution("disputed", "error", at=after(hours=1)),
        ],
    )
    assert classes(loaded) == {
        "stopped": {"blocked", "limited"},
        "failed": {"error", "timeout", "seen-failing", "overturned"},
        "observed": {"evidenced", "seen"},
        "unobserved": {"flagged", "claimed", "open", "closed", "disputed"},
    }


def test_executions(given):
    statuses = ("denied", "rejected", "expired", "failed", "succeeded", "unknown")
    loaded = given(
        executions=[*(execution(s, s) for s in statuses), execution("did"), execution("did-not")],
        settlements=[settlement("did"), settlement("did-not", happened=False)],
    )
    assert classes(loaded) == {
        "stopped": {"denied", "rejected", "expired"},
        "failed": {"failed", "did-not"},
        "observed": {"succeeded", "did"},
        "unobserved": {"unknown"},
    }


def test_outcomes(given):
    reviewed = ("approved", "rejected", "waiting")
    loaded = given(
        outcomes=[
            outcome("verified"),
            outcome("partial", "partial_success"),
            outcome("failure", "failure"),
            outcome("self-declared", method=None),
            *(outcome(id, "awaiting_human_review", method="human_approval") for id in reviewed),
        ],
        reviews=[review("approved"), review("rejected", "rejected")],
    )
    assert classes(loaded) == {
        "failed": {"failure", "rejected"},
        "observed": {"verified", "partial", "approved"},
        "unobserved": {"self-declared", "waiting"},
    }


def test_every_kind_keeps_to_the_scope(given):
    loaded = given(
        traces=[trace("t1"), trace("t2", agent="b")],
        executions=[execution("e1"), execution("e2", agent="b")],
        outcomes=[outcome("o1"), outcome("o2", agent="b")],
        agent="b",
    )
    kinds = loaded.by("activity", "record_id", "kind")
    assert kinds == {"t2": "trace", "e2": "execution", "o2": "outcome"}
