"""From a tree of spans to tool calls and model calls."""

import random

import pytest

from execlave_reports.errors import ReportsError

DAY = "2026-09-02"
SETTINGS = """
[tools."get_*"]
reads = true
[tools."get_and_*"]
[tools.get_token]
[tools.unmarked]
"""


def span(trace, id, parent, role, name, second=0, **more):
    at = f"{DAY}T10:00:{second:02}Z"
    ids = {"traceId": trace, "spanId": id, "parentSpanId": parent}
    return ids | {"role": role, "spanName": name, "startedAt": at, "service": "shop"} | more


def chain(trace, *levels):
    """Each level is `role name`, with further fields if it is a pair, and encloses the next."""
    pairs = [(level, {}) if isinstance(level, str) else level for level in levels]
    return [
        span(trace, str(no), str(no - 1) if no else None, *words.split(" ", 1), **more)
        for no, (words, more) in enumerate(pairs)
    ]


def settings_file(folder, text):
    (folder / "settings.toml").write_text(text)
    return folder / "settings.toml"


@pytest.fixture(scope="module")
def cases(given, tmp_path_factory):
    spans = [
        *chain(
            "thrice",
            "agent invoke_agent refunds",
            "tool execute_tool pay",
            "other retry",
            ("mcp_client MCP send tools/call pay", {"isError": True}),
            "other POST",
            ("mcp_server tools/call pay", {"receipt": "re_1", "agentName": "server"}),
        ),
        *chain("prefixed", "tool bank_pay", "mcp_client tools/call", "mcp_server tools/call pay"),
        *chain("renamed", "tool get_x_unmarked", "mcp_client tools/call unmarked"),
        *chain("nested", "tool checkout", "mcp_client tools/call pay"),
        *chain("delegated", "agent a", "tool ask", "agent b", "tool ask"),
        *chain("recursed", ("tool pay", {"toolCallId": "1"}), ("tool pay", {"toolCallId": "2"})),
        *chain("retried", "tool pay", ("mcp_client tools/call pay", {"isError": True})),
        span("retried", "2", "0", "mcp_client", "tools/call pay", 5, receipt="re_2"),
        *chain("handed", "agent a", "handoff unmarked"),
        *chain("listed", "other unmarked"),
        *chain("declined", ("tool pay", {"isFailedResult": True, "agentName": "own"})),
        *chain("named", ("other run", {"service": None, "traceName": "nightly"})),
        span("named", "1", "0", "tool", "pay", service=None),
        span("orphan", "1", "gone", "tool", "pay"),
        *(
            span("classes", name, None, "tool", name)
            for name in ("get_a", "get_and_b", "get_token")
        ),
        *chain("models", "model outer", "model inner", "other step", "model far"),
        *chain("traced", "agent busy", "tool pay"),
        span("traced", "2", "0", "model", "chat"),
        span("traced", "3", "0", "tool", "pay", startedAt="2026-09-03T00:00:00Z"),
        *chain("same", "tool pay", "mcp_client tools/call pay"),
    ]
    trace = {"agentId": "busy", "status": "success", "timestamp": f"{DAY}T23:00:00Z"}
    traces = [trace | {"traceId": "x"}, trace | {"traceId": "same", "spanId": "1"}]
    settings = settings_file(tmp_path_factory.mktemp("tools"), SETTINGS)
    return given(spans=spans, traces=traces, settings=settings)


def calls(records, query, trace, *names):
    rows = [row for row in records.rows(query) if row["trace_id"] == trace]
    return sorted(tuple(row[name] for name in names) for row in rows)


@pytest.mark.parametrize(
    ("trace", "expected"),
    [
        ("thrice", [("1", "pay", "refunds", True, "re_1")]),
        ("prefixed", [("0", "bank_pay", "shop", False, None)]),
        ("renamed", [("0", "unmarked", "shop", False, None)]),
        ("nested", [("0", "checkout", "shop", False, None), ("1", "pay", "shop", False, None)]),
        ("delegated", [("1", "ask", "a", False, None), ("3", "ask", "b", False, None)]),
        ("recursed", [("0", "pay", "shop", False, None), ("1", "pay", "shop", False, None)]),
        ("retried", [("0", "pay", "shop", False, "re_2"), ("1", "pay", "shop", True, None)]),
        ("handed", []),
        ("listed", [("0", "unmarked", "shop", False, None)]),
        ("declined", [("0", "pay", "own", True, None)]),
        ("named", [("1", "pay", "nightly", False, None)]),
        ("orphan", [("1", "pay", "shop", False, None)]),
    ],
)
def test_each_call_counts_once(cases, trace, expected):
    names = ("span_id", "tool_name", "agent_id", "status", "acknowledgement_id")
    found = calls(cases, "tool_calls", trace, *names)
    assert [(*row[:3], row[3] == "error", row[4]) for row in found] == expected


def test_the_exact_name_wins_and_then_the_longest_pattern(cases):
    assert calls(cases, "tool_calls", "classes", "tool_name", "entry", "is_read") == [
        ("get_a", "get_*", True),
        ("get_and_b", "get_and_*", False),
        ("get_token", "get_token", False),
    ]


def test_a_bare_star_makes_no_tool_of_an_unmarked_span(given, tmp_path):
    settings = settings_file(tmp_path, '[tools."*"]')
    records = given(spans=chain("t", "other turn", "tool pay"), settings=settings)
    assert records.by("tools", "tool_name", "classed_as") == {"pay": "action"}


def test_a_model_call_that_directly_encloses_another_is_left_out(cases):
    assert calls(cases, "model_calls", "models", "span_id") == [("1",), ("3",)]


def test_execlave_traces_supersede_their_day_and_their_span(cases):
    names = ("span_id", "is_superseded")
    assert calls(cases, "tool_calls", "traced", *names) == [("1", True), ("3", False)]
    assert calls(cases, "model_calls", "traced", *names) == [("2", True)]
    assert calls(cases, "tool_calls", "same", *names) == [("0", True)]


def test_the_figure_and_the_finding(cases):
    assert cases.body["telemetry"] == {
        "spans": 42,
        "toolCalls": 21,
        "actions": 18,
        "failedCalls": 3,
        "reads": 1,
        "modelCalls": 3,
        "leftOut": 10,
        "supersededCalls": 3,
        "supersededAgents": ["busy", "shop"],
    }
    assert sorted(cases.found("unclassified_tool")) == ["ask", "bank_pay", "checkout", "pay"]


def test_an_agent_in_scope_has_only_its_own_spans(given):
    inner = ("agent run", {"agentName": "b"})
    spans = chain("t", "agent a", "tool ask", inner, "other turn", "tool pay", "tool log")
    figure = given(spans=spans, agent="b").one("telemetry")
    assert (figure["spans"], figure["tool_calls"], figure["left_out"]) == (4, 2, 2)


def test_a_trace_may_be_very_deep(given):
    spans = chain("steps", "agent top", *["other step"] * 10_000, "tool pay")
    spans += chain("tools", *["tool pay"] * 10_000, ("tool pay", {"isError": True}))
    assert given(spans=spans).by("tool_calls", "trace_id", "agent_id status") == {
        "steps": ("top", "effect_unconfirmed"),
        "tools": ("shop", "error"),
    }


@pytest.mark.parametrize("size", [1, 2, 3])
def test_parent_links_that_loop_are_refused(given, size):
    spans = [span("t", f"s{no}", f"s{(no + 1) % size}", "other", "step") for no in range(size)]
    with pytest.raises(ReportsError, match=r"spans.jsonl, row \d: .* trace t loop, so span s\d"):
        given(spans=[span("t", "a", "s0", "tool", "pay"), *spans]).rows("tool_calls")


TOOL_ROLES = ("tool", "mcp_client", "mcp_server")


def walk(spans):
    """The calls of one trace, by the rules of docs/figures.md, one parent at a time."""
    by_id = {each["spanId"]: each for each in spans}

    def above(each):
        while each := by_id.get(each["parentSpanId"]):
            yield each

    nested = {}
    for each in sorted(spans, key=lambda each: each["startedAt"], reverse=True):
        outer = next((up for up in above(each) if up["role"] != "other"), None)
        is_alike = outer and outer["role"] in TOOL_ROLES and outer["spanName"] == each["spanName"]
        if is_alike and each["role"] in TOOL_ROLES:
            nested.setdefault(outer["spanId"], {}).setdefault(each["role"], []).append(each)
    same_as = {}
    for outer, by_role in nested.items():
        for attempts in by_role.values():
            for no, each in enumerate(attempts):
                peers = [others[no] for others in by_role.values() if len(others) > no]
                first = min(peers, key=lambda peer: peer["startedAt"])["spanId"]
                same_as[each["spanId"]] = first if no else outer
    found = {}
    for each in (each for each in spans if each["role"] in TOOL_ROLES):
        id = each["spanId"]
        while same_as.get(id, id) != id:
            id = same_as[id]
        agent = next((up["spanName"] for up in above(each) if up["role"] == "agent"), "shop")
        found[id] = (agent, each["isError"] or found.get(id, (None, False))[1])
    return found


def test_random_trees_give_what_a_plain_walk_does(given):
    chance = random.Random(7)
    spans, expected = [], {}
    for trace in map(str, range(200)):
        tree = [
            span(
                trace,
                str(no),
                str(no - chance.randint(1, 3)),
                chance.choice([*TOOL_ROLES, *TOOL_ROLES, "other", "other", "agent", "model"]),
                chance.choice("aaab"),
                no,
                isError=chance.random() < 0.2,
            )
            for no in range(chance.randint(1, 30))
        ]
        spans += tree
        expected |= {(trace, id): call for id, call in walk(tree).items()}
    spans += chance.sample(spans, 100)
    chance.shuffle(spans)
    rows = given(spans=spans).rows("tool_calls")
    assert len(rows) == len(expected) > 1000
    assert expected == {
        (row["trace_id"], row["span_id"]): (row["agent_id"], row["status"] == "error")
        for row in rows
    }
