"""Generated data, kept in benchmarks/data/ until its shape or its generator changes."""

import hashlib
import json
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.shapes import END, START, Shape

HERE = Path(__file__).parent


def exports(shape: Shape) -> Path:
    recipe = repr((shape, START, END)).encode()
    recipe += b"".join((HERE / name).read_bytes() for name in ("generate.py", "generate.sql"))
    folder = HERE / "data" / f"{shape.size}-{hashlib.sha256(recipe).hexdigest()[:10]}"
    if not folder.exists():
        print(f"Generating {shape}", file=sys.stderr)
        folder.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            draft = Path(scratch, "exports")  # an interrupted run must leave no half-written cache
            draft.mkdir()
            # In its own process, because a child's peak memory starts from its parent's.
            command = [sys.executable, "-m", "benchmarks.generate", json.dumps(vars(shape)), draft]
            subprocess.run(command, cwd=HERE.parent, check=True)
            draft.rename(folder)
    return folder
