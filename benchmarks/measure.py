"""Runs one contender once, in a process of its own."""

import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from benchmarks.cases import Contender

ROOT = Path(__file__).parents[1]
RSS_UNIT = 1 if sys.platform == "darwin" else 1024  # bytes on macOS, KiB on Linux


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_bytes: int
    figures: dict


def compile_project() -> None:
    """An installed package comes with its bytecode, and a checkout may have none."""
    subprocess.run([sys.executable, "-m", "compileall", "-q", ROOT / "src"], check=True)


def measure(contender: Contender, data: Path) -> Run:
    with tempfile.TemporaryDirectory() as scratch:
        tmp = Path(scratch)
        if contender.setup:
            _run(contender.setup, data, tmp)
        seconds, peak = _run(contender.command, data, tmp)
        return Run(seconds, peak, json.loads((tmp / contender.result).read_bytes()))


def _run(command: str, data: Path, tmp: Path) -> tuple[float, int]:
    # Split first, so that a path with a space stays one argument.
    args = [word.format(data=data, tmp=tmp) for word in command.split()]
    with (tmp / "stdout").open("wb") as out, (tmp / "stderr").open("wb") as err:
        started = time.perf_counter()
        process = subprocess.Popen([sys.executable, *args], cwd=ROOT, stdout=out, stderr=err)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        message = (tmp / "stderr").read_text(errors="replace")
        sys.exit(f"python {' '.join(args)} ended with {process.returncode}:\n{message}")
    return seconds, usage.ru_maxrss * RSS_UNIT
