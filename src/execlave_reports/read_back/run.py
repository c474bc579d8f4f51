"""Chooses the actions that are due, and asks about them a few at a time."""

import signal
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from threading import Event

from execlave_reports import progress
from execlave_reports.engine.session import Row, Session
from execlave_reports.read_back.endpoint import Endpoint
from execlave_reports.read_back.journal import Journal
from execlave_reports.scope import ALL_TIME, iso, parse_instant


def askable(session: Session) -> list[Row]:
    """The scope's unresolved actions that have an identifier, of any period, oldest first."""
    ever = session.within(replace(session.scope, period=ALL_TIME))
    return ever.fetch("select * from due_read_backs order by traced_at, trace_id, span_id")


def due(actions: Sequence[Row], include_aged: bool) -> list[Row]:
    return [
        action for action in actions if action["is_due"] and (include_aged or not action["is_aged"])
    ]


def test_action(actions: Sequence[Row], agent: str) -> Row:
    """The newest unresolved action, so that the endpoint has something real to look up."""
    made_up = {
        **dict.fromkeys(("organization_id", "effect_ref")),
        **dict.fromkeys(("agent_uuid", "agent_name"), agent),
        **dict.fromkeys(("trace_id", "acknowledgement_id"), "test"),
        "traced_at": iso(parse_instant(None)),
    }
    return actions[-1] if actions else made_up


def ask_all(
    actions: Sequence[Row], endpoint: Endpoint, journal: Journal, concurrency: int
) -> Counter[tuple[str, str | None]]:
    """Counts the answers, each failure under its reason. An interrupt leaves some unasked."""
    stop = Event()

    def ask(action: Row) -> tuple[str, str | None] | None:
        if stop.is_set():
            return None
        asked_at = parse_instant(None)
        try:
            answer = endpoint.ask(action)
            journal.record(action, asked_at, answer)
        except Exception:
            stop.set()  # further answers could not be kept either
            raise
        return answer.status, answer.detail if answer.status == "failed" else None

    with _on_interrupt(stop), ThreadPoolExecutor(concurrency) as workers:
        asked = [workers.submit(ask, action) for action in actions]
        return Counter(filter(None, (each.result() for each in progress.counting("Asking", asked))))


@contextmanager
def _on_interrupt(stop: Event) -> Iterator[None]:
    """A signal only stops the asking, so that answers on their way are still recorded."""
    before = {
        number: signal.signal(number, lambda *_: stop.set())
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
