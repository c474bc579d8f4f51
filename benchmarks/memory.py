"""The memory of a process together with the workers that it starts."""

import mmap
from pathlib import Path
from threading import Event

SAMPLE_SECONDS = 0.02


def summed_peak(pid: int, ended: Event) -> int:
    """In bytes. It is 0 where there is no /proc."""
    peak = 0
    while not ended.wait(SAMPLE_SECONDS):
        peak = max(peak, _resident(Path("/proc", str(pid))))
    return peak


def _resident(process: Path) -> int:
    try:
        pages = int((process / "statm").read_text().split()[1])
        lists = [path.read_text() for path in process.glob("task/*/children")]
    except OSError:
        return 0
    children = (process.with_name(pid) for pids in lists for pid in pids.split())
    return pages * mmap.PAGESIZE + sum(map(_resident, children))
