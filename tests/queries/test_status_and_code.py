"""Gatelion's rule: a write ends unknown if, and only if, it was sent and got no reliable answer."""

from given import execution

UNANSWERED = [
    "no_reliable_response",
    "server_error_500",
    "server_error_503",
    "redirected",
    "response_too_large",
    "unreadable_success_response",
    "interrupted",
]


def flagged(given, cases):
    rows = [
        execution(" ".join(map(str, case)), case[1], operation=case[0], code=case[2])
        for case in cases
    ]
    return set(given(executions=rows).found("status_contradicts_code"))


def test_a_write_against_the_rule_is_a_finding(given):
    cases = [
        *(("write", status, code) for status in ("failed", "succeeded") for code in UNANSWERED),
        ("write", "failed", "No reliable response"),
        ("write", "unknown", "unreachable"),
        ("write", "succeeded", "policy_denied"),
        (None, "unknown", "unreachable"),
    ]
    assert flagged(given, cases) == {" ".join(map(str, case)) for case in cases}


def test_a_call_by_the_rule_is_none(given):
    cases = [
        *(("write", "unknown", code) for code in [*UNANSWERED, None, "a_future_code"]),
        *((operation, "failed", code) for operation in ("read", None) for code in UNANSWERED),
        ("write", "failed", "unreachable"),
        ("write", "failed", "client_error_404"),
        ("write", "denied", "policy_denied"),
    ]
    assert flagged(given, cases) == set()
