"""Spellings of names, keywords and evidence, Splunk events, and mappings in settings."""

import json

import pytest
from given import NOON, execution, lines, settings, trace
from saved import EXPECTED, HEADER, ROWS, read, refused, save, table, utc

EVIDENCE = {"basis": "read_back", "effectRef": "r1"}


@pytest.mark.parametrize(
    "header",
    [
        "trace_id,agent_id,created_at,status,cost_usd,effect_evidence_basis",
        "Trace ID , Agent ID,TimeGenerated,STATUS,Cost (USD),Effect Evidence Basis",
        "trace-id,agent.id,TimeGenerated [UTC],Status,COSTUSD,effectEvidence/basis",
    ],
)
def test_names_match_in_any_spelling(given, tmp_path, header):
    assert read(given(save(tmp_path / "a.csv", f"{header}\n{table(ROWS)}"))) == EXPECTED


def test_keywords_match_in_any_spelling(given, tmp_path):
    words = ["Effect unconfirmed", "EFFECT_UNCONFIRMED", " effect-unconfirmed", "effectUnconfirmed"]
    rows = [[n, "a", NOON, word] for n, word in enumerate(words)]
    found = given(save(tmp_path / "a.csv", table([HEADER[:4], *rows])))
    assert read(found, "status") == ["effect_unconfirmed"] * 4


def test_the_labels_of_the_gatelion_console(given, tmp_path):
    labels = ["Unknown: reconcile", "Settled: it happened", "Settled: it didn\u2019t happen"]
    rows = [[n, "a", NOON, label] for n, label in enumerate(labels)]
    found = given(save(tmp_path / "a.csv", table([["Execution ID", *HEADER[1:4]], *rows])))
    expected = [("unknown", None), ("unknown", True), ("unknown", False)]
    assert read(found, "status happened", "executions") == expected


@pytest.mark.parametrize(
    "evidence",
    [
        {"effectEvidence": EVIDENCE},
        {"effect_evidence": {"Basis": "Read back", "effect_ref": "r1", "other": 1}},
        {"effectEvidence.basis": "read_back", "effectEvidence.effectRef": "r1"},
        {"effectEvidence": json.dumps(EVIDENCE)},
    ],
)
def test_evidence_may_be_nested_flattened_or_in_a_cell(given, tmp_path, evidence):
    record = trace(**evidence)
    cells = [json.dumps(value) if isinstance(value, dict) else value for value in record.values()]
    for name, text in {"a.jsonl": lines([record]), "a.csv": table([record, cells])}.items():
        found = given(save(tmp_path / name, text))
        assert read(found, "basis effect_ref") == [("read_back", "r1")]


def test_a_splunk_event_takes_the_time_of_its_envelope_only_if_it_has_none(given, tmp_path):
    events = [trace("t1"), trace("t2", at=None), json.dumps(trace("t3"))]
    text = lines({"time": 1790803800, "host": "h", "event": event} for event in events)
    noon, evening = utc(2026, 9, 15, 12), utc(2026, 9, 30, 21, 30)
    assert read(given(save(tmp_path / "a.json", text)), "timestamp") == [noon, evening, noon]


def test_settings_map_other_columns_and_keywords(given, tmp_path):
    text = table().replace("agentId", "Bot").replace("timestamp", "Wann").replace("success", "OK")
    path = save(tmp_path / "a.csv", text)
    refused(given, path, saying=["agentId, timestamp", "[input.columns.traces]"])
    columns = 'input.columns.traces = { bot = "agentId", Wann = "timestamp" }\n'
    saying = ["row 2", "'OK'", "[input.keywords.traces.status]"]
    refused(given, path, settings=settings(columns), saying=saying)
    both = settings(columns + 'input.keywords.traces.status.ok = "success"')
    assert read(given(path, settings=both)) == EXPECTED


def test_a_free_word_loses_its_case_and_a_full_stop(given):
    found = given(executions=[execution(environment=" Production. ", code="Policy denied.")])
    assert read(found, "environment code", "executions") == [("production", "policy_denied")]
