"""The results, as Markdown."""

import os
import platform
import re
from importlib.metadata import version
from itertools import pairwise
from pathlib import Path

from tabulate import tabulate

from benchmarks.compete import Result

PACKAGES = ("execlave-reports", "duckdb", "polars", "pandas", "proofledger")
# By case and program, then by size.
Times = dict[tuple[str, str], dict[int, float]]


def machine() -> str:
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.+)", info.read_text()) if info.exists() else None
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    versions = ", ".join(f"{name} {version(name)}" for name in PACKAGES)
    return (
        f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores, "
        f"{memory / 1e9:.0f} GB, {platform.system()}. "
        f"Python {platform.python_version()}, {versions}."
    )


def case_table(results: list[Result], memory: int | None) -> str:
    baselines = [result for result in results if result.contender.baseline and result.seconds]
    rows, notes = [], []
    for result in results:
        name, seconds = result.contender.name, result.seconds
        if seconds is None:
            word = "skipped" if result.skipped else "FAILED"
            rows.append([name, "", word, "", *[""] * len(baselines)])
            notes.append(f"- {name}: {word}, {result.skipped or result.failure}")
            continue
        over = memory and not result.contender.baseline and result.peak_bytes > memory
        peak = f"{result.peak_bytes / 1e6:,.0f} MB{' OVER THE CAP' if over else ''}"
        ratios = [f"{baseline.seconds / seconds:.2f}×" for baseline in baselines]
        rows.append([name, len(result.times), f"{seconds:.2f} s", peak, *ratios])
        if result.checked_against:
            notes.append(f"- {name}: agrees with {result.checked_against}")
        elif result.contender.result and not result.contender.baseline:
            notes.append(f"- {name}: figures not checked, as no baseline finished")
    speed_ups = [f"Speed-up over {baseline.contender.name}" for baseline in baselines]
    table = _markdown(["Program", "Runs", "Wall", "Peak memory", *speed_ups], rows, 1)
    return "\n".join([table, "", *notes]).strip()


def growth_table(times: Times, sizes: list[int]) -> str:
    steps = list(pairwise(sizes))
    rows = [
        [*names, *(f"{own[b] / own[a]:.1f}×" if a in own and b in own else "" for a, b in steps)]
        for names, own in times.items()
    ]
    headers = [f"Time from {a:,} to {b:,} ({b / a:g}× the data)" for a, b in steps]
    return _markdown(["Case", "Program", *headers], rows, 2)


def _markdown(headers: list[str], rows: list[list], labels: int) -> str:
    align = ["left"] * labels + ["right"] * (len(headers) - labels)
    return tabulate(rows, headers, "pipe", disable_numparse=True, colalign=align if rows else None)
