"""Runs the checker in processes of its own. This module is also the program that they run."""

import gc
import os
import secrets
import subprocess
import sys
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from queue import SimpleQueue

import msgspec

from execlave_reports.chains.checker import Done, Task, run
from execlave_reports.errors import ReportsError

Worker = subprocess.Popen[bytes]

TUNING = {
    "OPENBLAS_NUM_THREADS": "1",
    # Outlines hold Python's hashes of ids, so all workers need the same, unforeseen seed.
    "PYTHONHASHSEED": str(1 + secrets.randbelow(2**31)),
    # Without these, glibc gives each block's memory back and asks for it again.
    "MALLOC_TRIM_THRESHOLD_": str(2**25),
    "MALLOC_MMAP_THRESHOLD_": str(2**22),
}


def run_all(tasks: Sequence[Task], processes: int) -> Generator[Done]:
    """Gives the results in the order of the tasks. Closing it stops the workers."""
    if processes < 2 or not sys.executable:
        yield from map(run, tasks)
        return
    idle: SimpleQueue[Worker] = SimpleQueue()

    def ask(task: Task) -> Done:
        worker = idle.get()
        try:
            return _ask(worker, task)
        finally:
            idle.put(worker)

    with ExitStack() as stack:
        pool = ThreadPoolExecutor(processes)
        for _ in range(processes):
            worker = _start()
            stack.callback(_stop, worker)
            idle.put(worker)
        stack.callback(pool.shutdown, cancel_futures=True)
        yield from pool.map(ask, tasks)


def _start() -> Worker:
    """Unlike `multiprocessing`, this works in a notebook and in a script with no main guard."""
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=os.environ | TUNING | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
    )


def _ask(worker: Worker, task: Task) -> Done:
    assert worker.stdin and worker.stdout and worker.stderr
    with suppress(BrokenPipeError):
        worker.stdin.write(msgspec.json.encode(task) + b"\n")
        worker.stdin.flush()
    if answer := worker.stdout.readline():
        return msgspec.json.decode(answer, type=Done)
    said = worker.stderr.read().decode(errors="replace").strip().rpartition("\n")[2]
    raise ReportsError(
        f"A process that checks audit events stopped ({said or f'status {worker.wait()}'}). "
        "Check that there is enough memory and temporary disk space, and try again."
    )


def _stop(worker: Worker) -> None:
    with suppress(BrokenPipeError), worker:
        worker.kill()


def _serve() -> None:
    """Ends when its input does, so it cannot outlive the process that started it."""
    gc.disable()
    gc.freeze()  # or each collection would look through every module again
    for line in sys.stdin.buffer:
        done = run(msgspec.json.decode(line, type=Task))
        sys.stdout.buffer.write(msgspec.json.encode(done) + b"\n")
        sys.stdout.buffer.flush()
        gc.collect()


if __name__ == "__main__":
    _serve()
