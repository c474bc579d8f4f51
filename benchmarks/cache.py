"""Generated data, kept in benchmarks/data/ until its shape or its generator changes."""

import hashlib
import json
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.shapes import END, START, LogShape, Shape

HERE = Path(__file__).parent
# The module that writes each kind of shape, then any other file that it reads.
GENERATORS = {Shape: ("generate.py", "generate.sql"), LogShape: ("generate_log.py",)}


def exports(shape: Shape | LogShape) -> Path:
    sources = GENERATORS[type(shape)]
    recipe = repr((shape, START, END)).encode()
    recipe += b"".join((HERE / name).read_bytes() for name in sources)
    folder = HERE / "data" / f"{shape.size}-{hashlib.sha256(recipe).hexdigest()[:10]}"
    if not folder.exists():
        print(f"Generating {shape}", file=sys.stderr)
        folder.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            draft = Path(scratch, "exports")  # an interrupted run must leave no half-written cache
            draft.mkdir()
            # In its own process, because a child's peak memory starts from its parent's.
            module = f"benchmarks.{Path(sources[0]).stem}"
            command = [sys.executable, "-m", module, json.dumps(vars(shape)), draft]
            subprocess.run(command, cwd=HERE.parent, check=True)
            draft.rename(folder)
    return folder
