from given import AS_OF, NOON, after, outcome, pick, review, settings

WAITING = "awaiting_human_review"
STATUSES = ["pending", "success", "partial_success", "failure", "disputed", WAITING, "unverifiable"]
METHODS = ["deterministic", "api_confirmation", "db_state", "human_approval"]
METHODS += ["secondary_agent", "rules_engine", "external_verifier", "webhook"]
AUGUST = "2026-08-15T12:00:00Z"


def statuses(data):
    return data.by("period_outcomes", "outcome_id", "current_status")


def test_outcomes_are_counted_by_status_and_method(given):
    pairs = zip([*STATUSES, "success"], METHODS, strict=True)
    records = [outcome(method, status, method=method) for status, method in pairs]
    assert given(outcomes=[*records, outcome(at=AUGUST)]).body["outcomes"] == {
        "total": 8,
        "byStatus": dict.fromkeys(STATUSES, 1) | {"success": 2},
        "byVerificationMethod": dict.fromkeys(METHODS, 1),
    }


def test_a_review_decides_unless_the_export_says_otherwise(given):
    pairs = [(status, decision) for status in STATUSES for decision in ("approved", "rejected")]
    data = given(
        outcomes=[outcome(f"{status} {decision}", status) for status, decision in pairs],
        reviews=[review(f"{status} {decision}", decision) for status, decision in pairs],
    )
    assert statuses(data) == {
        **{" ".join(pair): "disputed" for pair in pairs},
        **{f"{status} approved": "success" for status in ("pending", WAITING, "success")},
        **{f"{status} rejected": "failure" for status in ("pending", WAITING, "failure")},
    }


def test_the_earliest_review_counts_and_one_after_as_of_is_still_awaited(given):
    data = given(
        outcomes=[
            outcome("first", WAITING),
            outcome("tie", WAITING),
            outcome("late", at=after(AS_OF, days=-5)),
            outcome("old", WAITING, at=after(AS_OF, days=-50)),
            outcome("october", WAITING, at=AS_OF),
        ],
        reviews=[
            review("first", "rejected", after(hours=2)),
            review("first"),
            review("tie"),
            review("tie", "rejected"),
            review("late", at=after(AS_OF, seconds=1)),
        ],
    )
    assert statuses(data) == {"first": "success", "tie": "failure", "late": WAITING}
    assert data.by("review_queue", "outcome_id", "age_hours") == {"old": 1200, "late": 120}
    assert pick(data.body["humanReview"], "approved rejected waiting carriedOver") == (1, 1, 1, 1)
    assert data.found("reviewed_twice") == ["first", "tie"]


def test_a_success_with_no_method_and_no_review_is_unverifiable(given):
    names = ["success", "partial_success", "failure"]
    data = given(
        outcomes=[*(outcome(name, name, method=None) for name in names), outcome(method=None)],
        reviews=[review()],
    )
    assert statuses(data) == {
        "success": "unverifiable",
        "partial_success": "unverifiable",
        "failure": "failure",
        "o1": "success",
    }
    assert data.found("self_declared") == ["partial_success", "success"]


def test_the_version_of_an_outcome_that_counts(given):
    data = given(
        outcomes=[
            outcome("dated", "pending", updatedAt=NOON),
            outcome("dated", "success", updatedAt=after(AS_OF, seconds=1)),
            *(outcome("undated", status) for status in ("pending", "disputed", "success")),
            *(outcome("queued", status) for status in (WAITING, "pending")),
        ]
    )
    assert statuses(data) == {"dated": "pending", "undated": "disputed", "queued": WAITING}


def test_trust_is_held_within_its_bounds_after_each_step(given):
    runs = {"top": "sssf", "bottom": "f" * 14 + "s", "blocks": "f" * 64 + "ss" + "sf" * 70 + "s"}
    data = given(
        outcomes=[
            outcome(f"{name}{n:03}", "success" if step == "s" else "failure", agent=name)
            for name, steps in runs.items()
            for n, step in enumerate(steps)
        ]
    )
    assert data.by("trust_scores", "agent_id", "closing") == {"top": 92, "bottom": 2, "blocks": 2}
    scores = data.column("trust_history", "score")
    assert scores[62:69] == [0, 0, 2, 4, 6, 0, 2]


def test_trust_moves_once_when_the_outcome_is_decided(given):
    data = given(
        outcomes=[
            outcome("old", "failure", "2025-01-01T00:00:00Z"),
            outcome("reviewed", "failure", AUGUST),
            outcome("earlier", at=after(hours=-1)),
            outcome("decided-in-october", WAITING),
            outcome("october", "failure", "2026-10-01T00:00:00Z"),
            *(outcome(status, status, agent="b") for status in ("partial_success", "disputed")),
            outcome("retired", "failure", AUGUST, agent="c"),
            outcome("new", "failure", "2026-10-01T00:00:00Z", agent="d"),
        ],
        reviews=[
            review("reviewed", "rejected", NOON),
            review("reviewed", "rejected", after(hours=1)),
            review("decided-in-october", "rejected", "2026-10-02T00:00:00Z"),
        ],
    )
    assert data.body["trustScores"] == [
        {"agentId": "a", "opening": 92, "closing": 86},
        {"agentId": "b", "opening": 100, "closing": 100},
        {"agentId": "c", "opening": 92, "closing": 92},
    ]
    assert data.by("trust_history", "outcome_id", "score") == {"earlier": 94, "reviewed": 86}
    assert data.by("daily_trust", "agent_id", "score") == {"a": 86}


def test_trust_rules_come_from_settings(given):
    data = given(
        outcomes=[
            outcome("1"),
            outcome("2", "failure"),
            outcome("3", method="db_state"),
            outcome("4", "failure", method="db_state"),
            outcome("5", WAITING, method="db_state"),
            outcome("6", WAITING),
        ],
        reviews=[review("5"), review("6", "rejected")],
        settings=settings("""
            [trust]
            start = 0
            minimum = -10
            maximum = 5
            success = 1
            failure = -3
            approval = 20
            rejection = -30
            methods.db_state.success = 0
        """),
    )
    assert data.column("trust_history", "score") == [1, -2, -2, -5, 5, -10]


def test_a_period_with_no_outcomes(given):
    body = given(outcomes=[outcome()], period="2026-08").body
    assert body["outcomes"] == {"total": 0, "byStatus": {}, "byVerificationMethod": {}}
    assert body["trustScores"] == body["costToValue"]["byAgent"] == []
    assert pick(body["costToValue"]["overall"], "outcomes costUsd valueUsd") == (0, None, None)
