"""Progress bars on stderr. They appear on a terminal only, and only for work that takes a while."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from threading import Event, Thread
from typing import TypeVar

Item = TypeVar("Item")
PATIENCE_SECONDS = 0.5


@contextmanager
def watching(label: str, percent_done: Callable[[], float]) -> Iterator[None]:
    if not sys.stderr.isatty():
        yield
        return
    finished = Event()
    painter = Thread(target=_paint, args=(label, percent_done, finished), daemon=True)
    painter.start()
    try:
        yield
    finally:
        finished.set()
        painter.join()


def counting(label: str, items: Sequence[Item]) -> Iterator[Item]:
    done = 0
    with watching(label, lambda: 100 * done / len(items)):
        for item in items:
            yield item
            done += 1


def _paint(label: str, percent_done: Callable[[], float], finished: Event) -> None:
    import click

    if finished.wait(PATIENCE_SECONDS):
        return
    with click.progressbar(length=100, label=f"{label:<24}", file=sys.stderr) as bar:
        while not finished.wait(0.1):
            bar.update(max(0, int(percent_done()) - bar.pos))
        bar.update(100 - bar.pos)
