"""Runs one contender once, in a process of its own."""

import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event

from benchmarks.cases import Contender
from benchmarks.memory import summed_peak

ROOT = Path(__file__).parents[1]
RSS_UNIT = 1 if sys.platform == "darwin" else 1024  # bytes on macOS, KiB on Linux
MEMORY_VARIABLE = "EXECLAVE_REPORTS_MEMORY"


class RunError(Exception):
    pass


def compile_project() -> None:
    """An installed package comes with its bytecode, and a checkout may have none."""
    subprocess.run([sys.executable, "-m", "compileall", "-q", ROOT / "src"], check=True)


@dataclass
class Bench:
    """Where the runs of one case take place."""

    data: Path
    kept: Path
    memory: int | None  # bytes
    done: set[str] = field(default_factory=set)

    def measure(self, contender: Contender) -> tuple[float, int, dict | None]:
        """Seconds, peak bytes and figures."""
        with tempfile.TemporaryDirectory() as scratch:
            tmp = Path(scratch)
            for command in contender.needs:
                if command not in self.done:
                    self._run(command, tmp)
                    self.done.add(command)
            if contender.alters:
                shutil.copytree(self.kept / contender.alters, tmp / contender.alters, symlinks=True)
            seconds, peak = self._run(contender.command, tmp, contender.exits)
            if not contender.result:
                return seconds, peak, None
            try:
                figures = contender.convert(json.loads((tmp / contender.result).read_bytes()))
            except (OSError, ValueError, KeyError, TypeError) as error:
                raise RunError(f"its figures cannot be read: {error!r}") from None
            return seconds, peak, figures

    def _run(self, command: str, tmp: Path, exits: tuple[int, ...] = (0,)) -> tuple[float, int]:
        # Split first, so that a path with a space stays one argument.
        args = [w.format(data=self.data, kept=self.kept, tmp=tmp) for w in shlex.split(command)]
        # Empty means no cap, whatever the shell has set. The baselines do not read it.
        env = os.environ | {MEMORY_VARIABLE: f"{self.memory // 10**6}MB" if self.memory else ""}
        with (tmp / "stdout").open("wb") as out, (tmp / "stderr").open("wb") as err:
            started = time.perf_counter()
            process = subprocess.Popen(
                [sys.executable, *args], cwd=ROOT, env=env, stdout=out, stderr=err
            )
            with ThreadPoolExecutor(1) as pool:
                summed = pool.submit(summed_peak, process.pid, ended := Event())
                try:
                    _, status, usage = os.wait4(process.pid, 0)
                    seconds = time.perf_counter() - started
                finally:
                    ended.set()
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in exits:
            said = (tmp / "stderr").read_bytes() or (tmp / "stdout").read_bytes()
            message = said[-1000:].decode(errors="replace").strip()
            raise RunError(f"`{shlex.join(args)}` ended with {process.returncode}: {message}")
        return seconds, max(usage.ru_maxrss * RSS_UNIT, summed.result())
