"""Generated data, kept in benchmarks/data/ until its shape or its generator changes."""

import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.shapes import END, START, AnyShape, LogShape, Shape, SpanShape

HERE = Path(__file__).parent
# The module that writes each kind of shape, then any other file that it reads.
GENERATORS = {
    Shape: ("generate.py", "generate.sql"),
    LogShape: ("generate_log.py",),
    SpanShape: ("generate_spans.py",),
}
LARGE = 1_000_000  # records, above which the quicker generator takes over


class NoRoomError(Exception):
    pass


def exports(shape: AnyShape, cache: Path = HERE / "data") -> Path:
    sources = GENERATORS[type(shape)]
    if shape.size > LARGE and not isinstance(shape, SpanShape):
        sources = ("generate_large.py", *sources)
    if fault := getattr(shape, "fault", None):
        sources = (*sources, "damage.py")
    recipe = repr((shape, START, END)).encode()
    recipe += b"".join((HERE / name).read_bytes() for name in sources)
    folder = cache / f"{shape.size}-{hashlib.sha256(recipe).hexdigest()[:10]}"
    if not folder.exists():
        cache.mkdir(exist_ok=True)
        _check_room(shape, cache)
        print(f"Generating {shape}", file=sys.stderr)
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            draft = Path(scratch, "exports")  # an interrupted run must leave no half-written cache
            draft.mkdir()
            # In its own process, because a child's peak memory starts from its parent's.
            module = f"benchmarks.{Path(sources[0]).stem}"
            command = [sys.executable, "-m", module, json.dumps(vars(shape)), draft]
            subprocess.run(command, cwd=HERE.parent, check=True)
            if fault:
                command = [sys.executable, "-m", "benchmarks.damage", fault, draft]
                subprocess.run(command, cwd=HERE.parent, check=True)
            draft.rename(folder)
    return folder


def _check_room(shape: AnyShape, cache: Path) -> None:
    record_bytes = 430 + 1.5 * shape.prompt_length if isinstance(shape, Shape) else 650
    needed = 2 * shape.size * record_bytes  # as much again for warehouses and spilling
    if needed > shutil.disk_usage(cache).free:
        raise NoRoomError(f"it needs {needed / 1e9:,.0f} GB of free disk")
