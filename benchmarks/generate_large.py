"""The same shapes, made quickly: `python -m benchmarks.generate_large SHAPE_AS_JSON FOLDER`."""

import json
import shutil
import sys
from concurrent.futures import ProcessPoolExecutor
from datetime import datetime
from hashlib import sha256
from pathlib import Path
from random import Random

import duckdb

from benchmarks.generate_log import GENESIS, OPEN_AT_ONCE, _id, _lengths, _time, events
from benchmarks.shapes import END, START, LogShape, Shape


def write_traces(shape: Shape, folder: Path) -> None:
    seconds = int((datetime.fromisoformat(END) - datetime.fromisoformat(START)).total_seconds())
    # Most of the time goes on drawing with MD5. DuckDB's own hash may change between versions.
    sql = Path(__file__).with_name("generate.sql").read_text().replace("md5_number(", "hash(")
    with duckdb.connect(config={"autoinstall_known_extensions": False}) as db:
        for name, value in {**vars(shape), "start": START, "seconds": seconds}.items():
            db.execute(f"set variable {name} = ?", [value])
        db.execute(sql)
        for kind in ("traces", "resolutions"):
            for (part,) in db.execute(f"select distinct part from {kind}").fetchall():
                rows = f"select * exclude (part) from {kind} where part = {part}"
                path = folder / f"{kind}-{part:04}.jsonl"
                db.execute(f"copy ({rows}) to ? (format json)", [str(path)])


def write_log(shape: LogShape, folder: Path) -> None:
    path, rest, half = folder / "events.jsonl", folder / "rest", shape.size // 2
    if shape.recipe != "proofledger":
        with path.open("w", encoding="utf-8") as log:
            log.writelines(json.dumps(event, ensure_ascii=False) + "\n" for event in events(shape))
    elif shape.lengths is None:  # one chain cannot be split
        _write_runs(shape.lengths, 0, shape.size, path)
    else:
        with ProcessPoolExecutor(1) as pool:
            second = pool.submit(_write_runs, shape.lengths, half, shape.size, rest)
            _write_runs(shape.lengths, 0, half, path)
            second.result()
        with path.open("ab") as log, rest.open("rb") as lines:
            shutil.copyfileobj(lines, log, 1 << 20)
        rest.unlink()


def _write_runs(lengths: tuple[int, int] | None, first: int, end: int, path: Path) -> None:
    """The events of `generate_log.proofledger`, from templates, as `json.dumps` is the cost."""
    rng = Random(first + 1)
    waiting = enumerate(_lengths(LogShape("proofledger", lengths, end - first), rng), first)
    running: list[tuple[str, int, int, str]] = []
    with path.open("w", encoding="utf-8", buffering=1 << 20) as log:
        for n in range(first, end):
            while len(running) < OPEN_AT_ONCE and (started := next(waiting, None)):
                chain, length = started
                run = f'"agentId": "agent-{chain % 20}", "runId": "{_id("run", chain)}"'
                running.append((run, length, 1, GENESIS))
            run, length, place, link = running.pop(int(rng.random() * len(running)))
            ends = place == length
            kind = "run.started" if place == 1 else "run.completed" if ends else "tool.called"
            event, time = _id("evt", n), _time(n)
            amount, note = repr(n % 99_991 / 100), f"Order {n} for Zürich"
            text = f'{{"amount":{amount},"note":"{note}","tool":"create_order"}}'
            payload = sha256(text.encode()).hexdigest()
            text = (
                f'{{"eventId":"{event}","eventType":"{kind}","payloadHash":"{payload}",'
                f'"previousHash":"{link}","timestamp":"{time}"}}'
            )
            own = sha256(text.encode()).hexdigest()
            log.write(
                f'{{"eventId": "{event}", "eventType": "{kind}", "payloadHash": "{payload}", '
                f'"previousHash": "{link}", "timestamp": "{time}", "projectId": "shop", {run}, '
                f'"payload": {{"tool": "create_order", "amount": {amount}, "note": "{note}"}}, '
                f'"eventHash": "{own}"}}\n'
            )
            if not ends:
                running.append((run, length, place + 1, own))


if __name__ == "__main__":
    fields, folder = json.loads(sys.argv[1]), Path(sys.argv[2])
    if "recipe" in fields:
        write_log(LogShape(**fields), folder)
    else:
        write_traces(Shape(**fields), folder)
