from given import AS_OF, NOON, after, execution, pick, settlement

FINAL = ["succeeded", "failed", "denied", "rejected", "expired", "unknown"]
STATUSES = ["waiting_for_approval", "approved", "sending", *FINAL]


def test_executions_are_counted_by_status_and_code(given):
    data = given(
        executions=[
            *(execution(status, status) for status in STATUSES),
            execution("label", "Unknown: reconcile", code="server_error_500"),
            execution("x", "denied", code="policy_denied"),
            execution("y", "denied", code="policy_denied"),
            execution("august", at="2026-08-31T23:59:59Z", code="interrupted"),
            execution("october", at="2026-10-01T00:00:00Z"),
        ]
    )
    assert data.body["executions"] == {
        "total": 12,
        "byStatus": dict.fromkeys(STATUSES, 1) | {"unknown": 2, "denied": 3},
        "byCode": {"policy_denied": 2, "server_error_500": 1},
        "unknown": 2,
        "needsSettling": 2,
        "settledHappened": 0,
        "settledDidNotHappen": 0,
        "medianMinutesToSettle": None,
        "p95MinutesToSettle": None,
        "carriedOver": 1,
    }
    assert data.column("needs_settling", "execution_id") == ["august", "label", "unknown"]


def test_the_earliest_known_settlement_counts_and_the_status_stays_unknown(given):
    data = given(
        executions=[*map(execution, ["first", "tie", "words", "late"]), execution("ok", "failed")],
        settlements=[
            settlement("first", False, after(minutes=90)),
            settlement("first", True, after(minutes=10)),
            settlement("tie", True, after(minutes=20)),
            settlement("tie", False, after(minutes=20), by="zoe"),
            settlement("words", "It didn't happen", after(minutes=60)),
            settlement("late", at=after(AS_OF, seconds=1)),
            settlement("ok"),
        ],
    )
    summary = data.one("execution_summary")
    assert summary["by_status"] == {"failed": 1, "unknown": 4}
    assert pick(summary, "needs_settling settled_happened settled_did_not_happen") == (1, 1, 2)
    # Of 10, 20 and 60, the p95 lies nine tenths of the way from 20 to 60.
    assert pick(summary, "median_minutes_to_settle p95_minutes_to_settle") == (20, 56)
    assert data.found("settled_twice") == ["first", "tie"]
    assert data.found("settled_not_unknown") == ["ok"]


def test_a_settlement_may_stand_in_the_executions_own_row(given):
    timed = {"settledBy": "approver-1", "settledAt": after(minutes=10)}
    data = given(
        executions=[
            execution("timed", "Settled: it happened", **timed),
            execution("untimed", "Settled: it didn't happen"),
            execution("both", "Settled: it happened", **timed),
            execution("label-and-file", "Settled: it happened"),
            execution("late", "Settled: it happened", settledAt=after(AS_OF, seconds=1)),
        ],
        settlements=[settlement("both"), settlement("label-and-file")],
    )
    assert data.by("period_executions", "execution_id", "happened minutes_to_settle") == {
        **dict.fromkeys(["timed", "both", "label-and-file"], (True, 10)),
        "untimed": (False, None),
        "late": (None, None),
    }
    assert data.found("settled_twice") == []


def test_the_version_of_an_execution_that_counts(given):
    data = given(
        executions=[
            execution("dated", "approved", updatedAt=NOON),
            execution("dated", "sending", updatedAt=after(minutes=1)),
            execution("dated", "Settled: it happened", updatedAt=after(minutes=2)),
            execution("later", "sending", updatedAt=after(minutes=5)),
            execution("later", "failed", updatedAt=after(minutes=6)),
            execution("undated", "succeeded"),
            execution("undated", "sending"),
            execution("early", "approved"),
            execution("early", "waiting_for_approval"),
            execution("future", at=after(minutes=2)),
        ],
        as_of=after(minutes=1),
    )
    assert data.by("period_executions", "execution_id", "recorded_status") == {
        "dated": "sending",
        "later": "sending",
        "undated": "succeeded",
        "early": "approved",
    }
    # It was settled only once it had become unknown, which breaks no rule.
    assert data.found("settled_not_unknown") == []


def test_scope_narrows_executions(given):
    data = given(
        executions=[
            execution("in", environment="Production"),
            execution("alias", agent="uuid", environment="production"),
            execution("staging", environment="staging"),
            execution("other", agent="b", environment="production"),
        ],
        agents=[{"agentId": "a", "id": "uuid"}],
        agent="a",
        environment="production",
    )
    assert data.column("period_executions", "execution_id") == ["alias", "in"]


def test_a_period_with_no_executions_counts_zero(given):
    summary = given(executions=[execution()], period="2026-08").body["executions"]
    assert pick(summary, "total byStatus byCode medianMinutesToSettle") == (0, {}, {}, None)
