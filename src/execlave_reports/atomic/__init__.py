"""Outputs appear whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from execlave_reports.atomic import scratch


@contextmanager
def staged(target: Path, beside: Path | None = None) -> Iterator[Path]:
    """Yields a path to build a file or folder at. It takes the target's place only on success.

    The work is done in a hidden folder next to the target, or next to `beside`.
    """
    target = Path(os.path.abspath(target))  # noqa: PTH100 - a link is replaced, not followed
    target.parent.mkdir(parents=True, exist_ok=True)
    with scratch.folder((beside or target).parent) as workshop:
        built, former = workshop / target.name, workshop / f"{target.name}.former"
        try:
            yield built
            if built.is_dir() and target.is_dir():
                target.rename(former)
            built.replace(target)
        finally:
            if former.exists() and not target.exists():
                former.rename(target)
