"""Writes each answer as ordinary exports, as soon as it arrives, into files of this run's own."""

import json
import os
import uuid
from collections.abc import Mapping
from datetime import datetime
from pathlib import Path
from threading import Lock
from typing import Any

from execlave_reports.read_back.answers import Answer
from execlave_reports.scope import iso, parse_instant

ORIGIN = "execlave-reports"
KINDS = ("read_back_attempts", "resolutions")


def earlier_files(folder: Path) -> list[Path]:
    return sorted(path for kind in KINDS for path in folder.glob(f"{kind}*.jsonl"))


class Journal:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        run = f"{parse_instant(None):%Y%m%dT%H%M%SZ}-{uuid.uuid4().hex[:8]}"
        self.paths = {kind: folder / f"{kind}-{run}.jsonl" for kind in KINDS}
        self._lock = Lock()

    def record(self, action: Mapping[str, Any], asked_at: datetime, answer: Answer) -> None:
        shared = {"traceId": action["trace_id"], "detail": answer.detail, "origin": ORIGIN}
        if action["span_id"] is not None:
            shared["spanId"] = action["span_id"]
        with self._lock:
            # Killed between the two, an attempt alone is asked again, where a resolution alone
            # would be a `read_back_unsupported` finding for good.
            attempt = {"attemptedAt": iso(asked_at), "answer": answer.status}
            self._append("read_back_attempts", shared | attempt)
            if answer.is_conclusive:
                resolution = {
                    "id": f"res_{uuid.uuid4().hex}",
                    "resolvedStatus": answer.status,
                    "basis": "reconciliation",
                    "source": "system",
                    "acknowledgementId": action["acknowledgement_id"],
                    "effectRef": answer.effect_ref or action["effect_ref"],
                    "observedAt": iso(answer.observed_at or asked_at),
                    "recordedAt": iso(parse_instant(None)),
                }
                self._append("resolutions", shared | resolution)

    def _append(self, kind: str, record: dict[str, object]) -> None:
        """A whole line or none, since a cut-off or empty file would stop the next report."""
        path = self.paths[kind]
        size = path.stat().st_size if path.exists() else 0
        target = path if size else path.with_suffix(".part")
        try:
            with target.open("ab") as stream:
                stream.write(json.dumps(record).encode() + b"\n")
        except OSError:
            os.truncate(target, size) if size else target.unlink(missing_ok=True)
            raise
        if not size:
            target.rename(path)
