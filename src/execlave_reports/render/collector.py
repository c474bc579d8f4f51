"""Holds back Python's cycle collector while the pages are made."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """Layout keeps nearly all that it allocates, so collecting costs time and frees little."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if not gc.get_freeze_count():
            # Files everything as old, or the next collections would each walk all of it.
            gc.freeze()
            gc.unfreeze()
        if was_on:
            gc.enable()
