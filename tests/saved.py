"""Three traces to save in any form, and what they must be read as."""

import csv
import io
from datetime import UTC, datetime

import pytest
from given import pick

from execlave_reports.errors import ReportsError

HEADER = ["traceId", "agentId", "timestamp", "status", "costUsd", "effectEvidence.basis"]
ROWS = [
    ["t1", "007", "2026-09-30T21:30:00Z", "success", "0.25", "callback"],
    ["t2", "Zoë", "2026-09-02T08:00:00Z", "effect_unconfirmed", "1234.5", "acknowledgement"],
    ["t3", "007", "2026-09-03T10:40:01Z", "error", "", ""],
]
FIELDS = "trace_id agent_id timestamp status cost_usd basis"


def utc(*parts):
    return datetime(*parts, tzinfo=UTC)


EXPECTED = [
    ("t1", "007", utc(2026, 9, 30, 21, 30), "success", 0.25, "callback"),
    ("t2", "Zoë", utc(2026, 9, 2, 8), "effect_unconfirmed", 1234.5, "acknowledgement"),
    ("t3", "007", utc(2026, 9, 3, 10, 40, 1), "error", None, None),
]


def table(rows=(HEADER, *ROWS), **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n"} | dialect).writerows(rows)
    return text.getvalue()


def save(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def read(found, names=FIELDS, kind="traces"):
    """The named values of each record, in the order of the files and their rows."""
    rows = sorted(found.rows(kind), key=lambda row: pick(row, "file row"))
    return [pick(row, names) if " " in names else row[names] for row in rows]


def refused(given, *sources, saying, **options):
    """Checks that loading fails with all of these words, and returns the message."""
    with pytest.raises(ReportsError) as error:
        given(*sources, **options)
    message = str(error.value)
    assert [word for word in saying if word not in message] == [], message
    return message
