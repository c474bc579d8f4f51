"""Outputs appear whole or not at all."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def staged(target: Path) -> Iterator[Path]:
    """Yields a path to build a file or folder at. It takes the target's place only on success."""
    target = Path(os.path.abspath(target))  # noqa: PTH100 - a link is replaced, not followed
    target.parent.mkdir(parents=True, exist_ok=True)
    workshop = Path(tempfile.mkdtemp(prefix=".execlave-reports-", dir=target.parent))
    built, former = workshop / target.name, workshop / f"{target.name}.former"
    try:
        yield built
        if built.is_dir() and target.is_dir():
            target.rename(former)
        built.replace(target)
    finally:
        if former.exists() and not target.exists():
            former.rename(target)
        shutil.rmtree(workshop, ignore_errors=True)
