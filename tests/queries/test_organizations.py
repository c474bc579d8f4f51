"""With --organization, another organization's records decide nothing."""

import json
import random

import pytest
from audit_logs import chain, edited, relinked, without
from given import (
    AS_OF,
    NOON,
    PERIOD,
    after,
    attempt,
    execution,
    lines,
    model_call,
    outcome,
    resolution,
    review,
    settings,
    settlement,
    trace,
    unconfirmed,
    write_records,
)
from pypdf import PdfReader

from execlave_reports import api
from execlave_reports.errors import ReportsError
from execlave_reports.kinds import kinds

LATE = "2026-10-04T12:00:00Z"
OURS = trace("t1", "effect_unconfirmed", organizationId="o1")
THEIRS = unconfirmed(
    "t2", at=LATE, agent="b", environment="staging", violations=[], organizationId="o2"
)


def test_their_records_do_not_hide_that_our_export_is_stale(given):
    found = given(
        traces=[OURS, THEIRS],
        resolutions=[resolution("t1", at=NOON), resolution("t2", at=LATE)],
        read_back_attempts=[attempt("t2", at=LATE)],
        organization="o1",
    )
    last = {
        kind: at.isoformat() for kind, at in found.by("record_spans", "kind", "last_at").items()
    }
    assert last == {"traces": after(), "resolutions": after()}
    assert "as_of" in found.found("gap_in_data")


def test_their_fields_do_not_hide_that_ours_were_not_supplied(given):
    found = given(
        traces=[OURS, THEIRS, trace("t3", organizationId="o1")],
        resolutions=[
            resolution("t3", basis="reconciliation"),
            resolution("t2", basis="reconciliation", source="system"),
        ],
        organization="o1",
    )
    assert found.found("not_supplied") == ["effectEvidence", "source", "violations"]


@pytest.mark.parametrize("option", [{"agent": "b"}, {"environment": "staging"}])
def test_their_agent_or_environment_gives_no_empty_report(given, option):
    with pytest.raises(ReportsError, match="No record matches"):
        given(traces=[OURS, THEIRS], organization="o1", **option)


def test_a_uuid_is_looked_up_among_our_agents(given):
    agents = [
        {"agentId": "z", "id": "7", "organizationId": "o1"},
        {"agentId": "b", "id": "7", "organizationId": "o2"},
    ]
    traces = [trace(agent="z", organizationId="o1"), THEIRS]
    found = given(traces=traces, agents=agents, organization="o1", agent="7")
    assert found.column("actions") == ["t1"]


def event_log(name, organization, recipe="jcs", **more):
    return chain(recipe, name, organizationId=organization, **more)


def exports(tag, organization, rng):
    """Every kind of record. Most name no organization, and some ids are in both organizations."""
    own = {"organizationId": organization}

    def maybe():
        return own if rng.random() < 0.3 else {}

    found = {kind: [] for kind in kinds()}
    found["agents"] = [{"agentId": f"{tag}agent", "id": f"{tag}uuid", "name": f"{tag}name"} | own]
    for n in range(rng.randint(3, 6)):
        at = after(days=rng.randint(-14, 14))
        shared = n < 2  # the same ids and agent as in the other organization, so it must say
        id, agent = f"{'' if shared else tag}{n}", "both" if shared else f"{tag}agent"
        agent = f"{tag}uuid" if n == 3 else agent
        say = (lambda: own) if shared else maybe
        later, ref, run = after(at, hours=1), f"{tag}ref{n}", f"{tag}run{n}"
        found["traces"] += [unconfirmed(f"t{id}", at=at, agent=agent, ref=ref, **say())]
        found["resolutions"] += [resolution(f"t{id}", at=later, **say())]
        found["read_back_attempts"] += [attempt(f"t{id}", at=later, **say())]
        found["effects"] += [{"reference": ref, "status": "paid", "occurredAt": at} | maybe()]
        status = "unknown" if tag == "ours" or not shared else "failed"
        found["executions"] += [execution(f"e{id}", status, at, agent, tool=f"{tag}tool", **say())]
        found["settlements"] += [settlement(f"e{id}", at=later, by=f"{tag}user", **say())]
        more = {"run": run, "value": rng.randint(1, 99), "taskType": f"{tag}task"} | say()
        found["outcomes"] += [outcome(f"o{id}", at=at, agent=agent, **more)]
        found["reviews"] += [review(f"o{id}", at=later, **say())]
        found["model_executions"] += [model_call(run, rng.randint(1, 9), f"{tag}model", **maybe())]
        found["runs"] += [{"runId": run, "startedAt": at} | maybe()]
        call = {"traceId": f"s{id}", "startedAt": at, "spanName": f"{tag}tool", "role": "tool"}
        call["agentName"] = "both-bot" if shared else f"{tag}bot"
        found["spans"] += [call | own | {"spanId": f"{tag}1"}, call | say() | {"spanId": f"{tag}2"}]
    found["effects"] += [{"reference": f"{tag}unclaimed", "status": "paid"} | own]
    found["audit_events"] = event_log(f"{tag}chain", organization) + relinked(
        "jcs", [e | {"chainId": "main"} for e in event_log(f"{tag}main", organization)]
    )
    found["ledger"] = chain("proofledger", f"{tag}ledger", agentId=f"{tag}agent")
    return found


def save(folder, records):
    for name, rows in records.items():
        write_records(folder / f"{name}.jsonl", rows)
    return folder


def text_of(folder):
    files = (path for path in folder.rglob("*.*") if path.suffix != ".pdf")
    return "".join(path.read_text("utf-8") for path in files)


LIMITS = """
thresholds.agents.{0}agent.min_coverage_pct = 1
systems.{0}bank.agents = ["{0}agent"]
[[exceptions]]
id = "t{0}2"
owner = "{0}owner"
reason = "Known."
expiry = 2027-01-01
"""
SCOPE = {"period": PERIOD, "as_of": AS_OF, "organization": "A"}


@pytest.mark.parametrize("seed", range(2))
def test_a_report_is_that_of_our_files_alone(tmp_path, seed):
    rng = random.Random(seed)
    ours, theirs = exports("ours", "A", rng), exports("rival", "rivalB", rng)
    alone = save(tmp_path / "alone", ours)
    mixed = save(tmp_path / "mixed", {name: ours[name] + theirs[name] for name in ours})
    save(mixed / "copies", theirs)
    with (mixed / "copies/traces.jsonl").open("a") as file:
        file.write(lines([trace("rival-bad", at="never")]))
    top, _, rest = LIMITS.format("ours").partition("[[")
    both = settings(top + LIMITS.format("rival") + "[[" + rest)

    data = api.load(mixed, **SCOPE, settings=both, accept_rejects=True)
    formats = ["json"] if seed else ["json", "html", "pdf"]
    body = data.write_report(tmp_path / "a", None, formats)
    alone = api.load(alone, **SCOPE, settings=settings(LIMITS.format("ours")))
    expected = alone.write_report(tmp_path / "b", None, "json")

    read = [without(file, "sha256") for file in body.pop("inputs") if file["rows"]]
    assert read == [without(file, "sha256") for file in expected.pop("inputs")]
    assert body == expected
    assert (body["auditChains"]["verdict"], body["auditChains"]["chains"]) == ("intact", 3)
    assert text_of(tmp_path / "a/listings") == text_of(tmp_path / "b/listings")
    text = text_of(tmp_path / "a")
    if not seed:
        text += "".join(page.extract_text() for page in PdfReader(tmp_path / "a/report.pdf").pages)
    assert "oursagent" in text
    assert "rival" not in text
    assert not [event for event in theirs["audit_events"] if event["hash"] in text]
    for kind in kinds():
        assert "rival" not in str(data.query(kind).rows())
    with pytest.raises(ReportsError, match="No trace, execution or outcome"):
        data.explain("erival2")


@pytest.mark.parametrize(
    "other",
    [
        {"executions": [execution(organizationId="o2")]},
        {"outcomes": [outcome(organizationId="o2")]},
        {"effects": [{"reference": "r", "status": "paid", "organizationId": "o2"}]},
    ],
)
def test_a_second_organization_in_any_kind_needs_the_option(given, other):
    with pytest.raises(ReportsError, match="several organizations: o1, o2"):
        given(traces=[OURS], **other)


def test_what_is_nobodys_is_counted_and_exits_3(cli, tmp_path):
    records = {
        "traces": [OURS, THEIRS, trace("lost-1", agent="lost"), trace("lost-2", at="never")],
        "settlements": [settlement("lost-3")],
        "log": chain("agt", "lost", 2),
    }
    source, out, key = save(tmp_path / "in", records), tmp_path / "out", tmp_path / "key.pem"
    cli("keygen", key, "--no-passphrase")
    scope = ("--organization", "o1", "--period", PERIOD, "--as-of", AS_OF, "--accept-rejects")
    result = cli("report", source, *scope, "--key", key, "--format", "html", "--out", out)
    assert result.code == 3, result.err
    body = json.loads((out / "report.json").read_text())
    counts = {row["kind"]: row["records"] for row in body["unplaced"]}
    assert counts == {"audit_events": 2, "settlements": 1, "traces": 2}
    assert "could be of any organization" in text_of(out)
    assert "lost" not in text_of(out / "listings")
    assert cli("verify", out, "--trust", f"{key}.pub", "--source", source).code == 0


def chains_of(given, tmp_path, events, **options):
    path = write_records(tmp_path / "log.jsonl", events)
    body = given(path, traces=[OURS, THEIRS], organization="o1", **options).body
    unplaced = {row["kind"]: row["records"] for row in body["unplaced"]}
    return body["auditChains"], unplaced


@pytest.mark.parametrize("position", [1, 4])
@pytest.mark.parametrize("reseal", [False, True])
@pytest.mark.parametrize("named", [False, True])
def test_no_event_hides_by_naming_another_organization(given, tmp_path, position, reseal, named):
    def log(name, organization):
        events = event_log(name, organization, environment="prod")
        return events if named else relinked("jcs", [without(e, "chainId") for e in events])

    events = edited(log("ours", "o1"), position, organizationId="o2")
    events = relinked("jcs", events) if reseal else events
    result, unplaced = chains_of(given, tmp_path, events + log("rival", "o2"))
    assert unplaced.get("audit_events") or result["verdict"] == "broken"
    assert "rival" not in str(result)


def test_their_break_is_not_ours(given, tmp_path):
    events = event_log("ours", "o1") + edited(event_log("rival", "o2"), 2, actor="x")
    result, unplaced = chains_of(given, tmp_path, events)
    assert (result["verdict"], result["events"], unplaced) == ("intact", 4, {})


def test_an_unprotected_agent_cannot_carry_a_break_away(given, tmp_path):
    events = edited(chain("proofledger", "run", agentId="b"), 2, payload={})
    assert chains_of(given, tmp_path, events) == (None, {"audit_events": 4})


def test_a_folder_places_a_log(given, tmp_path):
    for name, length in (("o1", 2), ("o2", 3)):
        write_records(tmp_path / f"organizationId={name}/log.jsonl", chain("agt", name, length))
    assert given(tmp_path, organization="o2").one("audit_chains")["events"] == 3
    folders = sorted(tmp_path.glob("organizationId=*"))
    assert given(*folders, organization="o2").one("audit_chains")["events"] == 3


def test_a_folder_cannot_carry_a_break_away(given, tmp_path):
    folder = tmp_path / "organizationId=o2"
    write_records(folder / "log.jsonl", edited(chain("jcs", "ours"), 2, actor="x"))
    data = given(folder, traces=[OURS], organization="o1")
    assert data.body["unplaced"] == [{"kind": "audit_events", "records": 4}]


def test_the_previous_report_is_held_to_the_organization(given, cli, tmp_path):
    key, theirs = tmp_path / "key.pem", event_log("rival", "o2")
    cli("keygen", key, "--no-passphrase")
    log = write_records(tmp_path / "earlier.jsonl", theirs)
    for name, organization in (("named", "o2"), ("unnamed", None)):
        data = given(log, traces=[THEIRS | {"timestamp": NOON}], organization=organization).dataset
        data.write_report(tmp_path / name, key, "json")
    events, trust = event_log("ours", "o1") + theirs, f"{key}.pub"
    result, unplaced = chains_of(
        given, tmp_path, events, previous=tmp_path / "unnamed", trust=trust
    )
    assert (result["verdict"], result["pinsChecked"], unplaced) == ("intact", 0, {})
    with pytest.raises(ReportsError, match="a report on the organization 'o2'"):
        chains_of(given, tmp_path, events, previous=tmp_path / "named", trust=trust)


@pytest.mark.parametrize(("total", "expected"), [(2, []), (5, ["1 of 4 records are present"])])
def test_a_pages_total_is_less_their_records(given, tmp_path, total, expected):
    path = tmp_path / "page.json"
    path.write_text(json.dumps({"data": [OURS, THEIRS], "total": total}))
    assert given(path, organization="o1").column("export_incomplete", "detail") == expected


def test_a_pinned_chain_cannot_leave_for_another_organization(given, cli, tmp_path):
    key, events = tmp_path / "key.pem", chain("proofledger", "run")
    cli("keygen", key, "--no-passphrase")
    log = write_records(tmp_path / "earlier.jsonl", events)
    data = given(log, traces=[OURS, THEIRS], organization="o1").dataset
    data.write_report(tmp_path / "before", key, "json")
    moved = [event | {"agentId": "b"} for event in events]
    earlier = {"previous": tmp_path / "before", "trust": f"{key}.pub"}
    result, _ = chains_of(given, tmp_path, moved, **earlier)
    assert [found["reason"] for found in result["breaks"]] == ["missing_chain"]
