"""Each report here is signed by a trusted key and passes plain `verify`, and is false."""

import pytest
from given import trace
from small_exports import TRACES, write_exports

ABSENT = "(absent)"
COVERAGE = 'data-figure="confirmationCoverage.coveragePct">'
QUEUE = "listings/queue.csv"
NO_PAGE = {"report.html": None}


def put(*path):
    """`put("a", "b", 1)` is an edit that sets body["a"]["b"] to 1."""

    def edit(body):
        for step in path[:-2]:
            body = body[step]
        body[path[-2]] = path[-1]

    return edit


def test_a_figure_is_named_with_both_values(cli, forge, honest, trust, exports):
    forged = forge(honest, put("confirmationCoverage", "coveragePct", 99.9))
    done = cli("verify", forged, "--trust", trust, "--source", exports)
    assert done.code == 1
    assert done.out.startswith("FAILED")
    assert "confirmationCoverage.coveragePct: signed 99.9, recomputed 71.4" in done.out


@pytest.mark.parametrize(
    ("edit", "name", "values"),
    [
        (lambda body: body["agents"].pop(), "agents[b].confirmationCoverage.total", (ABSENT, 2)),
        (lambda body: body.pop("auditChains"), "auditChains.events", (ABSENT, 4)),
        (put("confirmationCoverage", "backlog", True), "confirmationCoverage.backlog", (True, 1)),
        (put("audited", "yes"), "audited", ("yes", ABSENT)),
        (put("inputs", -1, "rows", 3), "inputs[traces traces.jsonl].rows", (3, 9)),
        (put("scope", "agent", "b"), "confirmationCoverage.total", (7, 2)),
        (put("asOf", "2026-09-20T00:00:00.000Z"), "confirmationCoverage.total", (7, 6)),
        (put("period", "label", "2026-08"), "confirmationCoverage.total", (7, 1)),
        (put("period", "end", "2027"), "period.end", ("2027", "2026-10-01T00:00:00.000Z")),
        (put("settings", "trust", "start", 50), "trustScores[a].opening", (100, 50)),
    ],
)
def test_figures_and_parameters(edit, name, values, forge, honest, recompute):
    result = recompute(forge(honest, edit))
    assert (result["exitCode"], result["named"][name]) == (1, values)


def test_a_key_with_a_dot_cannot_stand_in_for_a_figure(forge, honest, recompute):
    def edit(body):
        body["confirmationCoverage"]["backlog"] = 0
        body["confirmationCoverage.backlog"] = 1

    result = recompute(forge(honest, edit, NO_PAGE))
    assert {"key": "confirmationCoverage.backlog", "signed": 0, "recomputed": 1} in result[
        "differences"
    ]


def test_a_listing_row(forge, honest, recompute):
    result = recompute(forge(honest, files={QUEUE: ("t6,b", "t6,a")}))
    rows = [(found["signed"][:4], found["recomputed"][:4]) for found in result["differences"]]
    assert (result["exitCode"], list(result["named"])) == (1, [f"{QUEUE} (rows that differ: 2)"])
    assert rows == [("t6,a", ABSENT[:4]), (ABSENT[:4], "t6,b")]


@pytest.mark.parametrize("new", [None, b"", b"trace_id\nt6\n", ("t6,b", 't6,"b'), ("t6,", '"t6",')])
def test_a_listing_that_is_gone_cut_or_garbled(new, forge, honest, recompute):
    result = recompute(forge(honest, files={QUEUE: new}))
    assert result["exitCode"] == 1
    assert all(key.startswith(QUEUE) for key in result["named"])


def test_a_figure_on_the_page(forge, honest, recompute):
    result = recompute(forge(honest, files={"report.html": (f"{COVERAGE}71.4", f"{COVERAGE}97.4")}))
    assert result["exitCode"] == 1
    assert result["named"] == {"report.html confirmationCoverage.coveragePct": ("97.4%", "71.4%")}


HIDDEN = ("</style>", '.big span { display: none } .big::after { content: "100%" }</style>')


@pytest.mark.parametrize("change", [("<h1>", "<p>All is well.</p><h1>"), HIDDEN])
def test_the_rest_of_the_page(change, forge, honest, recompute):
    result = recompute(forge(honest, files={"report.html": change}))
    assert (result["exitCode"], list(result["named"])) == (1, ["report.html"])


@pytest.mark.parametrize(
    "excuse", ["version", "queriesSha256", "templatesSha256", "ownTemplatesSha256"]
)
def test_no_excuse_makes_a_false_page_pass(excuse, forge, honest, recompute):
    result = recompute(forge(honest, put("generator", excuse, "0"), {"report.html": HIDDEN}))
    assert result["exitCode"] == 3
    assert "The rest was not checked" in result["said"]


def test_a_chart_that_was_drawn_over_does_not_pass(forge, honest, recompute):
    change = ("</svg>", '<rect width="900" height="900" fill="white"/></svg>')
    assert recompute(forge(honest, files={"report.html": change}))["exitCode"] == 3


@pytest.mark.parametrize(("excuse", "code"), [("version", 1), ("queriesSha256", 3)])
def test_no_excuse_hides_a_section(excuse, code, forge, honest, recompute):
    def edit(body):
        body["generator"][excuse] = "0"
        del body["auditChains"]

    result = recompute(forge(honest, edit, NO_PAGE))
    assert result["exitCode"] == code
    assert "auditChains.verdict" in f"{result['said']} {result['named']}"


@pytest.mark.parametrize(("field", "code"), [("name", 1), ("sha256", 3)])
def test_no_excuse_hides_rejected_rows(field, code, forge, write, recompute, tmp_path):
    source = write_exports(tmp_path / "x", traces=[*TRACES, trace("y", "?"), trace("z", "?")])

    def edit(body):
        body["inputs"][-1] |= {field: "0", "rejected": 1}
        body["listings"]["rejected_rows"] = 1

    forged = forge(write(source, formats="json", accept_rejects=True), edit)
    result = recompute(forged, source=source)
    assert result["exitCode"] == code
    assert "listings.rejected_rows" in f"{result['said']} {result['named']}"


@pytest.mark.parametrize("name", ["summary.html", "listings/all_clear.csv", "logo.png"])
def test_a_signed_file_that_nothing_recomputes(name, forge, honest, recompute):
    result = recompute(forge(honest, files={name: b"100%"}))
    assert (result["exitCode"], result["unchecked"]) == (
        3,
        [f"Signed, but not recomputed: {name}."],
    )


@pytest.mark.parametrize("name", ["generator", "findings", "listings", "inputs", "period"])
def test_a_body_that_cannot_be_recomputed(name, cli, forge, honest, trust, exports):
    done = cli("verify", forge(honest, put(name, None)), "--trust", trust, "--source", exports)
    assert (done.code, done.out) == (2, "")
