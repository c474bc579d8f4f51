"""Loads what the pages need on another core, while DuckDB reads and computes."""

import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from threading import Thread

# How long a finished statement waits for the interpreter. There are hundreds, and 5 ms is usual.
TURN_SECONDS = 0.0001


@contextmanager
def preloading(formats: Collection[str]) -> Iterator[None]:
    """Print no result inside: standard output is held back while WeasyPrint loads."""
    if not {"html", "pdf"} & set(formats):
        yield
        return
    loader = Thread(target=_load, args=["pdf" in formats], daemon=True)
    loader.start()
    try:
        yield
    finally:
        loader.join()


def _load(with_pdf: bool) -> None:
    usual = sys.getswitchinterval()
    sys.setswitchinterval(TURN_SECONDS)
    with suppress(Exception):  # whatever fails here fails again where it is needed, and is told
        if with_pdf:
            from execlave_reports.render.pdf import require_pdf

            require_pdf()

        from execlave_reports.render.pages import compile_templates

        compile_templates()
    if usual > 2 * TURN_SECONDS:  # else another loader came first, and puts it back
        sys.setswitchinterval(usual)
