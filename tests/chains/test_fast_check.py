"""The fast check says what the exact serialisers say, in this process and in workers."""

import json
import subprocess
import sys
from random import Random

import pytest
import rfc8785
from audit_logs import FIELDS, RECIPES, chain, compact, sha256, without
from given import lines

from execlave_reports.chains import checker, jobs, workers
from execlave_reports.chains.events import stage_logs
from execlave_reports.chains.fast import FastCheck
from execlave_reports.chains.jobs import Log
from execlave_reports.engine.database import Database, named_rows
from execlave_reports.engine.sql import sql_file
from execlave_reports.errors import ReportsError
from execlave_reports.settings import Settings

ODD = [
    *(1.0, -0.0, 1e-05, 1e-07, 0.0001, 1e15, 1e16, 1e21, 0.1 + 0.2, 5e-324, 123456789012345.6),
    *(2**53 - 1, 2**53, -(2**53), 2**64, 10**40, float("nan"), float("inf"), True, None),
    "".join(map(chr, range(0x7F, 0xA0))),
    *("Zürich 🚀", '\0\x1f\x7f\u2028 "\\/', '": ,"', "\\u0022", ":12345678901234567", ""),
    *({"\uff5e": 1, "🚀": 2}, {10: 1, 9: 2}, {"b": [], "a": {}}, [1.0, [2.5]]),
]
EDITS = [
    ('{"', '{"x": 1, "x": 1, "'),
    ('{"', '{"x": 1, "x": "\\u0022\\u0022", "'),
    ('{"', '{"late": 1.0, "'),
    ('{"', '{"a\\"b": "\\ud83d", "'),
    ('{"', '\ufeff{"'),
    ('"note"', '"edited"'),
    ('"note"', "1.0"),
    ('"note"', '"\\u006eote"'),
    ('"payload"', '"other"'),
    ('"timestamp"', '"other"'),
    ("}", ",}"),
    ("{", "[{"),
]


@pytest.fixture
def stage(tmp_path):
    def run(*texts, recipe="jcs"):
        database = Database()
        connection = database.connect()
        for name in ("problems", "text_macros", "time_macros"):
            connection.execute(sql_file(f"staging/{name}"))
        connection.execute("set threads = 2")
        logs = []
        for number, text in enumerate(texts):
            path = tmp_path / f"{number}.jsonl"
            path.write_bytes(text.encode(errors="surrogateescape"))
            logs.append(Log(number, path, tuple(chain(recipe, "c")[0]), path.name))
        stage_logs(database, connection, logs, Settings(), is_bare=False)
        stored = "select * replace (epoch_us(timestamp) as timestamp) from stored.audit_events"
        return (
            named_rows(connection.execute(stored)),
            connection.execute("select file_id, row, field, cause from row_problems").fetchall(),
        )

    return run


def by_rfc(_, event):
    event = json.loads(json.dumps(without(event, "hash")))
    try:
        return event | {"hash": sha256(rfc8785.dumps(event).decode())}
    except rfc8785.CanonicalizationError:
        return event | {"hash": sha256(compact(event))}


def odd_log(recipe, seed):
    """Plain events, with each odd one after a run of them."""
    rng, rows = Random(seed), []
    body = FIELDS[recipe][3]
    for value in ODD:
        rows += lines(chain(recipe, "plain", rng.randrange(1, 6))).splitlines()
        more = {body: rng.choice([value, {"k": value}, [value]]), "actor": value}
        odd = chain(recipe, "odd", 1, **more)
        odd += chain(recipe, "odd", 1, seal=by_rfc, **more) if recipe == "jcs" else []
        rows += [json.dumps(event, ensure_ascii=rng.random() < 0.5) for event in odd]
    for old, new in rng.sample(EDITS, len(EDITS)):
        *plain, last = lines(chain(recipe, "edited", rng.randrange(1, 6))).splitlines()
        rows += [*plain, last.replace(old, new, 1)]
    return "\n".join(rows)


@pytest.mark.parametrize("recipe", RECIPES)
def test_the_fast_check_stores_what_the_exact_one_does(stage, monkeypatch, recipe):
    logs = [odd_log(recipe, seed) for seed in range(6)]
    monkeypatch.setattr(checker, "BLOCK_BYTES", 3000)
    fast = stage(*logs, recipe=recipe)
    monkeypatch.setattr(FastCheck, "check", lambda *_: None)
    assert fast == stage(*logs, recipe=recipe)
    assert {"ok", "duplicate_key"} < {row["content"] for row in fast[0]}


@pytest.mark.parametrize("recipe", RECIPES)
def test_usual_events_need_no_exact_check(stage, monkeypatch, recipe):
    monkeypatch.setattr(checker, "judge_line", lambda *_: pytest.fail("it was needed"))
    more = {FIELDS[recipe][3]: ['Zürich 🚀 "\n', 1.0, 1e-07, 2.5, None, 1_800_000_000_000_000]}
    log = chain(recipe, "c", **more, **({"seal": by_rfc} if recipe == "jcs" else {}))
    stored, _ = stage(lines(log).replace("\n", "\r\n\r\n"), recipe=recipe)
    assert [(row["row"], row["content"]) for row in stored] == [(n, "ok") for n in (1, 3, 5, 7)]


@pytest.mark.parametrize("recipe", RECIPES)
def test_floats_of_every_size_are_spelt_as_the_recipe_spells_them(stage, monkeypatch, recipe):
    monkeypatch.setattr(checker, "BLOCK_BYTES", 1)  # so that no other number prompts a respelling
    rng, more = Random(1), {"seal": by_rfc} if recipe == "jcs" else {}
    numbers = [float(f"{n}e{power}") for power in range(-12, 25) for n in (1, rng.uniform(-9, 9))]
    log = [chain(recipe, "c", 1, **{FIELDS[recipe][3]: n}, **more)[0] for n in numbers]
    monkeypatch.setattr(checker, "judge_line", lambda *_: pytest.fail("it was needed"))
    assert [row["content"] for row in stage(lines(log), recipe=recipe)[0]] == ["ok"] * len(log)


def test_javascripts_numbers_need_no_exact_check_unless_it_orders_keys_otherwise(
    stage, monkeypatch
):
    def written(text):
        event = chain("proofledger", "c", 1)[0] | {"payloadHash": sha256(text)}
        hashed = ("eventId", "eventType", "payloadHash", "previousHash", "timestamp")
        own = sha256(compact({name: event[name] for name in hashed}))
        return lines([event | {"eventHash": own, "payload": json.loads(text)}])

    def contents(*texts):
        stored, _ = stage("".join(map(written, texts)), recipe="proofledger")
        return [row["content"] for row in stored]

    assert contents('{"9":1e-7,"10":1}', '{"10":1,"9":1e-7}') == ["ok", "content_changed"]
    monkeypatch.setattr(checker, "judge_line", lambda *_: pytest.fail("it was needed"))
    assert contents('{"a":1e-7}', '{"a":1e-07}', '{"a":0.000012}') == ["ok"] * 3


def test_a_whole_float_is_hashed_without_its_fraction_under_jcs(stage):
    log = chain("jcs", "c", 1, seal=by_rfc, data=1.0) + chain("jcs", "d", 1, data=1.0)
    assert [row["content"] for row in stage(lines(log))[0]] == ["ok", "unmatched"]


def test_bad_lines_are_set_aside_with_their_cause(stage):
    good = lines(chain("jcs", "c", 1, organizationId="o"))
    stored, problems = stage(f'[1]\n \n{{"a": "\udcff"}}\n{good}{{"eventId": "e"}}\n{{"cut')
    assert [(row["row"], row["organization_id"]) for row in stored] == [(4, "o")]
    assert problems == [
        (0, 1, None, "not_json"),
        (0, 3, None, "not_text"),
        (0, 5, "hash", "missing"),
        (0, 6, None, "not_json"),
    ]


def test_workers_give_the_same_rows_and_small_logs_start_none(stage, monkeypatch):
    started, start = [], workers._start
    monkeypatch.setattr(workers, "_start", lambda: started.append(start()) or started[-1])
    long = lines(chain("jcs", "long", 2, data="x" * 30_000))
    logs = [lines(chain("jcs", "a")), "", long + odd_log("jcs", 1), lines(chain("jcs", "b"))]
    alone = stage(*logs)
    assert started == []
    monkeypatch.setattr(jobs, "TASK_BYTES", 12_000)
    monkeypatch.setattr(jobs, "BYTES_FOR_A_PROCESS", 12_000)
    assert stage(*logs) == alone
    with pytest.raises(ReportsError, match=r"0\.jsonl, row 3: .* nested more than 500"):
        stage(long + '{"a": ' + "[" * 600 + "]" * 600 + "}")
    assert [worker.poll() is not None for worker in started] == [True] * 4


def test_a_worker_ends_with_its_input():
    ended = subprocess.run([sys.executable, "-P", "-m", workers.__name__], input=b"", timeout=60)
    assert ended.returncode == 0
