"""Records as the text of an export."""

import json
from collections.abc import Iterator
from datetime import datetime

Record = dict[str, object]


def iso(moment: datetime) -> str:
    return moment.strftime("%Y-%m-%dT%H:%M:%S.000Z")


def present(record: Record) -> Record:
    """The vendors' SDKs leave out what they do not know."""
    return {key: value for key, value in record.items() if value is not None}


def json_lines(records: list[Record]) -> str:
    return "".join(f"{_compact(record)}\n" for record in records)


def by_month(stem: str, records: list[Record], time: str) -> Iterator[tuple[str, str]]:
    """July and August, where they have records, and everything since."""
    for month in ("2026-07", "2026-08"):
        if own := [record for record in records if str(record[time]).startswith(month)]:
            yield f"{stem}-{month}.jsonl", json_lines(own)
    later = [record for record in records if str(record[time]) >= "2026-09"]
    yield f"{stem}-from-2026-09.jsonl", json_lines(later)


def api_pages(stem: str, records: list[Record], limit: int) -> Iterator[tuple[str, str]]:
    """One file for each page. A record takes one line, so that grep finds it."""
    for page, start in enumerate(range(0, len(records), limit), 1):
        data = ",\n".join(map(_compact, records[start : start + limit]))
        meta = _compact({"total": len(records), "page": page, "limit": limit})
        yield f"{stem}-page-{page}.json", f'{{"data":[\n{data}\n],"meta":{meta}}}\n'


def _compact(record: Record) -> str:
    return json.dumps(record, separators=(",", ":"))
