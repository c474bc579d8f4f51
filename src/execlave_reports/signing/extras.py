"""The ways to pyHanko, which is optional and slow to import."""

import warnings
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from execlave_reports.errors import ReportsError
from execlave_reports.signing.signatures import TokenCheck

if TYPE_CHECKING:
    from execlave_reports.signing.authority import Authority

Result = TypeVar("Result")


@contextmanager
def importing_for(option: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # about algorithms that we do not use
            yield
    except ImportError:
        raise ReportsError(
            f'{option} needs pyHanko. In the project\'s folder, run: pip install ".[pades]"'
        ) from None


def authority_at(url: str | None) -> "Authority | None":
    if url is None:
        return None
    with importing_for("--timestamp"):
        from execlave_reports.signing.authority import Authority
    return Authority(url)


def token_check(roots: Path | None) -> TokenCheck | None:
    """Reads the roots now, so that the verifier need not."""
    if roots is None:
        return None
    with importing_for("--timestamp-roots"):
        from execlave_reports.signing.timestamps import parse_roots, token_time
    try:
        data = roots.read_bytes()
    except OSError as error:
        raise ReportsError(
            f"Cannot read the timestamp roots {roots}: {error.strerror}. Give one PEM file."
        ) from None
    return partial(token_time, parse_roots(data, roots))


def wait_for(work: Coroutine[Any, Any, Result]) -> Result:
    """In a thread, as a notebook's own is running an event loop already."""
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, work).result()
