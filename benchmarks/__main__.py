import argparse
import sys
from dataclasses import replace
from pathlib import Path
from statistics import median

from benchmarks.agreement import differences
from benchmarks.cache import exports
from benchmarks.cases import CASES, DEFAULT, Contender
from benchmarks.measure import Run, compile_project, measure


def compete(contenders: tuple[Contender, ...], data: Path, rounds: int) -> list[list[Run]]:
    """Interleaves the runs, so that a busy spell on the machine slows everyone alike."""
    runs: list[list[Run]] = [[] for _ in contenders]
    for number in range(rounds):
        for contender, own in zip(contenders, runs, strict=True):
            if number and contender.slow:
                continue
            own.append(measure(contender, data))
            wrong = differences(runs[0][0].figures, own[-1].figures, partial=contender.partial)
            if wrong:
                sys.exit("\n  ".join([f"{contender.name} disagrees:", *wrong[:20]]))
    return runs


def print_table(contenders: tuple[Contender, ...], runs: list[list[Run]]) -> None:
    walls = [median(run.seconds for run in own) for own in runs]
    width = max(len(contender.name) for contender in contenders)
    print(f"| {'Program':{width}} | Runs |     Wall | Peak memory | Speed-up |")
    print(f"|{'-' * (width + 2)}|-----:|---------:|------------:|---------:|")
    for contender, own, wall in zip(contenders, runs, walls, strict=True):
        peak = max(run.peak_bytes for run in own) / 1e6
        print(
            f"| {contender.name:{width}} | {len(own):4} | {wall:6.2f} s | {peak:8,.0f} MB"
            f" | {walls[0] / wall:7.1f}× |"
        )


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks", description="Time each program, and check that they agree."
    )
    parser.add_argument("--size", type=positive, help="traces or events (default: 1000000)")
    parser.add_argument("--runs", type=positive, default=3, help="runs of each (default: 3)")
    which = parser.add_mutually_exclusive_group()
    which.add_argument(
        "--only",
        action="append",
        choices=CASES,
        metavar="NAME",
        help=f"a case to run, of {', '.join(CASES)}; repeatable (default: {DEFAULT})",
    )
    which.add_argument("--all", action="store_true", help="run every case")
    args = parser.parse_args()

    compile_project()
    for name in CASES if args.all else args.only or [DEFAULT]:
        case = CASES[name]
        shape = replace(case.shape, size=args.size or case.shape.size)
        data = exports(shape)
        megabytes = sum(path.stat().st_size for path in data.iterdir()) / 1e6
        print(f"\n{name}: {shape.size:,} {case.unit}, {megabytes:,.0f} MB\n", flush=True)
        print_table(case.contenders, compete(case.contenders, data, args.runs))
        print("\nThe figures agree.")


if __name__ == "__main__":
    main()
