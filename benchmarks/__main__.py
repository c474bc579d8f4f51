import argparse
import re
import sys
from dataclasses import replace
from subprocess import CalledProcessError

from benchmarks.cache import NoRoomError, exports
from benchmarks.cases import CASES, DEFAULT
from benchmarks.compete import bytes_in, compete
from benchmarks.measure import compile_project
from benchmarks.tables import Times, case_table, growth_table, machine

SIZES = SMALL, USUAL, HUGE = 10_000, 1_000_000, 10_000_000
HUGE_MEMORY = 2 * 10**9


def count(text: str) -> int:
    number = int(text[:-1]) * 10**6 if text.endswith("M") else int(text)
    if number < 1:
        raise ValueError(text)
    return number


def memory(text: str) -> int:
    if not (match := re.fullmatch(r"([\d.]+)([MG])B", text)):
        raise ValueError(text)
    return int(float(match[1]) * {"M": 10**6, "G": 10**9}[match[2]])


def cases(text: str) -> list[str]:
    names = [text] if text in CASES else [name for name in CASES if name.startswith(text)]
    if not names:
        raise argparse.ArgumentTypeError(f"no case starts with {text!r}")
    return names


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks",
        description="Time each program, and check that they agree.",
        epilog=f"Cases: {', '.join(CASES)}.",
    )
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--all", action="store_true", help="every case, at 10000, 1M and 10M")
    which.add_argument(
        "--only",
        type=cases,
        nargs="+",
        action="extend",
        metavar="CASE",
        help=f"cases, or the start of their names (default: {DEFAULT})",
    )
    add = parser.add_argument
    add("--size", type=count, action="append", help="traces or events; repeatable (default: 1M)")
    add("--runs", type=count, help="runs of each (default: 3, and 1 from 10M)")
    add("--memory", type=memory, help="our cap, like 500MB (default: none, and 2GB from 10M)")
    slow = parser.add_mutually_exclusive_group().add_argument
    slow("--no-baselines", action="store_true", help="skip the slow baselines; polars still runs")
    slow("--repeat-baselines", action="store_true", help="run the slow ones in every round too")
    return parser.parse_args()


def run(name: str, size: int, args: argparse.Namespace, times: Times) -> bool:
    """Prints one table, and says whether everything in it ran and agreed."""
    case = replace(CASES[name], shape=replace(CASES[name].shape, size=size))
    cap = args.memory or (HUGE_MEMORY if size >= HUGE else None)
    print(f"\n### {name}, {size:,} records\n", flush=True)
    try:
        data = exports(case.shape)
    except NoRoomError as error:
        print(f"Skipped: {error}.")
        return True
    except CalledProcessError as error:
        print(f"FAILED: the generator ended with {error.returncode}.")
        return False
    capped = f", memory capped at {cap / 1e6:,.0f} MB" if cap else ""
    print(f"{bytes_in(data) / 1e6:,.0f} MB of data{capped}.\n", flush=True)
    rounds = args.runs or (1 if size >= HUGE else 3)
    slow_rounds = 0 if args.no_baselines else rounds if args.repeat_baselines else 1
    results = compete(case, data, rounds, cap, slow_rounds)
    print(case_table(results, cap), flush=True)
    for result in results:
        if result.seconds and not result.contender.baseline:
            times.setdefault((name, result.contender.name), {})[size] = result.seconds
    return not any(result.failure for result in results)


def main() -> None:
    args = arguments()
    chosen = CASES if args.all else {name for names in args.only or [[DEFAULT]] for name in names}
    sizes = sorted(set(args.size or (SIZES if args.all else [USUAL])))
    compile_project()
    print(machine())
    times: Times = {}
    passed = [run(name, size, args, times) for name in CASES if name in chosen for size in sizes]
    if len(sizes) > 1:
        print(f"\n### Growth\n\n{growth_table(times, sizes)}")
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
