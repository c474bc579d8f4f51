"""Finds the files that the user's sources name."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from execlave_reports.errors import ReportsError
from execlave_reports.kinds import kinds

DATA_SUFFIXES = {
    *(".json", ".jsonl", ".ndjson", ".csv", ".tsv", ".parquet", ".gz", ".zst", ".zstd"),
    *(".xlsx", ".xlsm", ".xls", ".ods", ".zip", ".bz2", ".xz", ".tar", ".tgz"),
}
# What macOS and Excel leave beside a file, under nearly its name.
COMPANION_PREFIXES = ("._", "~$", ".~lock")


@dataclass(frozen=True)
class SourceFile:
    path: Path
    name: str  # as a report gives it: relative to the source, never absolute
    kind: str | None = None
    must_be_data: bool = True


@dataclass(frozen=True)
class Found:
    sources: tuple[str, ...]
    files: list[SourceFile]  # each once
    warehouses: list[Path]  # at most one
    passed_over: tuple[Path, ...]


def discover(sources: Sequence[str | os.PathLike[str]]) -> Found:
    warehouses: list[Path] = []
    found: dict[Path, SourceFile] = {}
    passed_over: list[Path] = []
    for source in sources:
        kind, path = _split_kind(os.fspath(source))
        if path.is_dir():
            files = [
                SourceFile(
                    file, _name(file.relative_to(path)), kind, file.suffix.lower() in DATA_SUFFIXES
                )
                for file in _walk(path, passed_over, set())
            ]
        elif path.is_file() and _is_warehouse(path):
            files, warehouses = [], [*warehouses, path]
        elif path.is_file():
            files = [SourceFile(path, _name(Path(path.name)), kind)]
        else:
            problem = "is not a regular file" if path.exists() else "does not exist"
            raise ReportsError(f"{path} {problem}. Give an export file or a folder of them.")
        for file in files:
            real = file.path.resolve()
            found[real] = min(found.get(real, file), file, key=_preference)
    if len(warehouses) > 1:
        raise ReportsError(
            "Only one warehouse can be a source. Load all exports into the same one."
        )
    files = sorted(found.values(), key=lambda file: file.name)
    return Found(
        tuple(os.fspath(source) for source in sources), files, warehouses, tuple(passed_over)
    )


def _is_warehouse(path: Path) -> bool:
    with path.open("rb") as stream:
        return path.suffix.lower() == ".duckdb" or stream.read(12)[8:] == b"DUCK"


def _preference(file: SourceFile) -> tuple[bool, bool, str]:
    return file.kind is None, not file.must_be_data, file.name


def _name(path: Path) -> str:
    return os.fsencode(path.as_posix()).decode(errors="replace")


def _split_kind(source: str) -> tuple[str | None, Path]:
    kind, equals, rest = source.partition("=")
    if not equals or Path(source).exists() or not kind.isidentifier():
        return None, Path(source)
    if kind not in kinds():
        raise ReportsError(f"{kind!r} is no kind of record. The kinds are {', '.join(kinds())}.")
    return kind, Path(rest).expanduser()


def _walk(folder: Path, passed_over: list[Path], seen: set[Path]) -> Iterator[Path]:
    seen.add(folder.resolve())
    for path in sorted(folder.iterdir()):
        if not path.is_dir():
            if path.name.startswith(COMPANION_PREFIXES) or path.suffix in (".duckdb", ".wal"):
                passed_over.append(path)
            elif path.is_file():
                yield path
            elif path.suffix.lower() in DATA_SUFFIXES:
                raise ReportsError(f"{path} is not a readable file. Restore it or remove it.")
            else:
                passed_over.append(path)
        elif _is_hidden(path) or (path / "listings" / "findings.csv").exists():
            passed_over.append(path)  # a tool's own folder, or an earlier report
        elif path.resolve() not in seen:
            yield from _walk(path, passed_over, seen)


def _is_hidden(folder: Path) -> bool:
    return folder.name.startswith(".") and folder.name != ".proofledger"
