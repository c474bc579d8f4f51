"""Columns under other names: mapped, nested, suffixed, or standing in a folder's name."""

import json

import pandas as pd
import polars as pl
import pytest
from given import NOON, SAMPLES, lines, pick, settings, trace
from saved import read, refused, save, table, utc

NESTED = settings(
    '[input.columns.traces]\n"call.agent.id" = "agentId"\n"metadata.env" = "environment"'
)
RECORD = trace(agent=None, call={"agent": {"id": "x"}}, metadata={"Env": "staging", "n": 1})


def in_cells(record):
    return table([record, [v if isinstance(v, str) else json.dumps(v) for v in record.values()]])


@pytest.mark.parametrize("form", ["json", "csv", "flat", "parquet", "pandas", "polars"])
def test_a_mapping_may_name_a_nested_field(given, tmp_path, form):
    source = tmp_path / "a"
    if form in ("pandas", "polars"):
        source = (pd if form == "pandas" else pl).DataFrame([RECORD])
    elif form == "parquet":
        pl.DataFrame([RECORD]).write_parquet(source)
    else:
        flat = pd.json_normalize(RECORD).to_csv(index=False)
        save(source, {"json": lines([RECORD]), "csv": in_cells(RECORD), "flat": flat}[form])
    assert read(given(source, settings=NESTED), "agent_id environment") == [("x", "staging")]


def test_a_nested_field_in_a_python_dict_is_not_lost(given, tmp_path):
    path = save(tmp_path / "a.csv", pd.DataFrame([RECORD | {"agentId": "x"}]).to_csv())
    mapping = settings('input.columns.traces."metadata.env" = "environment"')
    refused(given, path, settings=mapping, saying=["row 2", "metadata", "JSON object"])


@pytest.mark.parametrize("column", ["Umgebug", "metadata.evn", "meta.env"])
def test_a_mapping_that_no_file_answers_to_is_an_error(given, column):
    mapping = settings(f'input.columns.traces."{column}" = "environment"')
    record = trace(Umgebung="x", metadata={"env": "x"})
    refused(given, traces=[record], settings=mapping, saying=[column, "environment", "Correct"])
    assert read(given(traces=[trace(environment="x")], settings=mapping), "environment") == ["x"]


def test_a_mapping_never_takes_a_log_out_of_the_chain_check(given, tmp_path):
    text = (SAMPLES / "sdk" / "agt-audit.jsonl").read_text().replace("did:", "DID:", 1)
    path = save(tmp_path / "a.jsonl", text)
    mapping = settings(
        'input.columns.traces = { entry_id = "traceId", agent_did = "agentId", outcome = "status" }'
    )
    for source in (path, f"traces={path}"):
        found = given(source, settings=mapping, accept_rejects=True)
        assert sorted(found.column("inputs", "kind")) == ["audit_events", "traces"]
        assert found.one("audit_chains")["verdict"] == "broken"


def test_the_order_of_arguments_does_not_choose_a_kind(given, tmp_path):
    path = save(tmp_path / "a.csv", f"id,agentId,createdAt,status\nx,a,{NOON},success\n")
    for sources in ([tmp_path, f"outcomes={path}"], [f"outcomes={path}", tmp_path]):
        assert given(*sources).one("inputs")["kind"] == "outcomes"
    refused(given, f"outcomes={path}", f"executions={path}", saying=["executions and as outcomes"])


@pytest.mark.parametrize("name", ["Created (UTC)", "Created date (UTC)", "created", "createdAt_t"])
def test_a_time_column_may_say_that_it_is_utc(given, tmp_path, name):
    found = given(save(tmp_path / "a.csv", f"reference,status,{name}\nr,paid,2026-09-02 10:01\n"))
    assert read(found, "occurred_at", "effects") == [utc(2026, 9, 2, 10, 1)]


def test_a_time_column_of_another_zone_is_not_dropped(given, tmp_path):
    path = save(tmp_path / "a.csv", "reference,status,Created (PST)\nr,paid,2026-09-02 10:01\n")
    refused(given, path, saying=["Created (PST)", "UTC"])


def test_a_log_stores_time_yields_to_the_records_own(given):
    stored = {"@timestamp": "2026-09-30T00:00:00Z"}
    found = given(traces=[trace("t1", **stored), trace("t2", at=None, **stored)])
    assert read(found, "timestamp") == [utc(2026, 9, 15, 12), utc(2026, 9, 30)]


def test_folders_give_columns_that_the_rows_lack(given, cli, tmp_path):
    folders = {"t1": "a%2Fb/environment=Staging", "t2": "c/environment=__HIVE_DEFAULT_PARTITION__"}
    for id, folder in folders.items():
        save(
            tmp_path / "x" / f"agent_id={folder}" / "day=15" / "p.json",
            lines([trace(id, agent=None)]),
        )
    expected = [("t1", "a/b", "staging"), ("t2", "c", None)]
    assert read(given(tmp_path / "x"), "trace_id agent_id environment") == expected
    found = given(tmp_path / "x" / "agent_id=c")
    assert pick(found.one("traces"), "trace_id agent_id") == ("t2", "c")
