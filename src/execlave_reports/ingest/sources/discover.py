"""Finds the files that the user's sources name."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path
from urllib.parse import unquote

from execlave_reports.errors import ReportsError
from execlave_reports.ingest.ledger import Entry, passed_over, refused
from execlave_reports.ingest.table import File
from execlave_reports.kinds import kinds

# What file managers, Excel, Spark and this program leave beside the files.
LITTER = re.compile(
    r"\.DS_Store|Thumbs\.db|desktop\.ini|\._.*|~\$.*|\.~lock.*|\.gitkeep|\.keep|__MACOSX"
    r"|_SUCCESS|_(started|committed)_\d+|_(common_)?metadata|\..+\.crc|.*:Zone\.Identifier"
    r"|\.execlave-reports-.*"
)
TOOL_FOLDERS = re.compile(
    r"\.(git|hg|svn|idea|vscode|venv|tox|ipynb_checkpoints|\w+_cache|Trash.*)|node_modules"
    r"|__pycache__"
)
REPORT_FILES = re.compile(r"report\.(json|dsse\.json|html|pdf)|signer\.pub|logo\.\w+|listings")
# A log in such a folder says which of the files beside it still count.
TABLE_LOGS = {"_delta_log": "a Delta table", ".hoodie": "a Hudi table"}
PARTITION = re.compile(r"([^=]+)=(.*)")


@dataclass(frozen=True)
class Found:
    sources: tuple[str, ...]
    files: tuple[File, ...]  # each once
    entries: tuple[Entry, ...]  # what is not to be opened
    warehouse: Path | None

    @property
    def all_files(self) -> tuple[File, ...]:
        return (*self.files, *(entry.file for entry in self.entries))


def discover(sources: Sequence[str | os.PathLike[str]]) -> Found:
    warehouses: set[Path] = set()
    found: dict[object, list[File | Entry]] = {}
    for kind, path in (_split_kind(os.fspath(source)) for source in sources):
        if path.is_dir():
            items = list(_walk(path, path, kind, set()))
        elif path.is_file() and _is_warehouse(path):
            items = []
            warehouses.add(path)
        elif path.is_file():
            items = [] if LITTER.fullmatch(path.name) else [_file(path, path.parent, kind, True)]
        else:
            problem = "is not a regular file" if path.exists() else "does not exist"
            raise ReportsError(f"{path} {problem}. Give an export file or a folder of them.")
        for item in items:
            found.setdefault(os.path.realpath(_file_of(item).path), []).append(item)
    if len(warehouses) > 1:
        raise ReportsError(
            "Only one warehouse can be a source. Load all exports into the same one."
        )
    for path in warehouses:
        found.pop(os.path.realpath(path), None)
    chosen = sorted(map(_once, found.values()), key=lambda item: _file_of(item).name)
    return Found(
        tuple(os.fspath(source) for source in sources),
        tuple(item for item in chosen if isinstance(item, File)),
        tuple(item for item in chosen if isinstance(item, Entry)),
        next(iter(warehouses), None),
    )


def _file_of(item: File | Entry) -> File:
    return item if isinstance(item, File) else item.file


def _once(items: list[File | Entry]) -> File | Entry:
    """One file may be named several times, in any order."""
    files = [item for item in items if isinstance(item, File)]
    if len(named := sorted({file.kind for file in files if file.kind})) > 1:
        raise ReportsError(f"{files[0].path} is given as {' and as '.join(named)}. Name one kind.")
    if not files:
        return min(items, key=lambda item: _file_of(item).name)
    return min(files, key=lambda file: (file.kind is None, not file.is_named, file.name))


def _is_warehouse(path: Path) -> bool:
    with path.open("rb") as stream:
        return path.suffix.lower() == ".duckdb" or stream.read(12)[8:] == b"DUCK"


def _file(path: Path, root: Path, kind: str | None, is_named: bool = False) -> File:
    relative = path.relative_to(root) if path != root else Path(path.absolute().name)
    above = takewhile(PARTITION.fullmatch, reversed(root.absolute().parts))
    folders = (_text(folder) for folder in (*reversed(list(above)), *relative.parts[:-1]))
    partitions = tuple(partitions_of(folders).items())
    return File(path, _text(relative.as_posix()), kind, is_named, partitions)


def partitions_of(folders: Iterable[str]) -> dict[str, str | None]:
    return {
        unquote(found[1]): None if found[2] == "__HIVE_DEFAULT_PARTITION__" else unquote(found[2])
        for found in filter(None, map(PARTITION.fullmatch, folders))
    }


def _text(name: str) -> str:
    return os.fsencode(name).decode(errors="replace")


def _split_kind(source: str) -> tuple[str | None, Path]:
    kind, equals, rest = source.partition("=")
    if not equals or Path(source).exists() or not kind.isidentifier():
        return None, Path(source)
    if kind not in kinds():
        raise ReportsError(f"{kind!r} is no kind of record. The kinds are {', '.join(kinds())}.")
    return kind, Path(rest).expanduser()


def _walk(folder: Path, root: Path, kind: str | None, seen: set[Path]) -> Iterator[File | Entry]:
    seen.add(folder.resolve())
    paths = [path for path in sorted(folder.iterdir()) if not LITTER.fullmatch(path.name)]
    if table := _table_format(folder, paths):
        yield refused(
            replace(_file(folder, root, kind), is_hashed=False),
            f"{folder} is {table}, whose log says which of its files still count. Export its "
            "current rows as plain Parquet, CSV or JSON.",
        )
        return
    if folder != root and (folder / "listings" / "findings.csv").exists():
        paths = [path for path in paths if not REPORT_FILES.fullmatch(path.name)]
        report = _file(folder / "report.json", root, kind)
        yield passed_over(replace(report, is_hashed=report.path.is_file()), "an earlier report")
    for path in paths:
        file = _file(path, root, kind)
        unopened = replace(file, is_hashed=False)
        if path.is_dir():
            if TOOL_FOLDERS.fullmatch(path.name):
                yield passed_over(unopened, "another program's folder")
            elif path.resolve() not in seen:
                yield from _walk(path, root, kind, seen)
        elif path.name.lower().endswith((".duckdb", ".duckdb.wal")):
            yield passed_over(unopened, "a warehouse", holds_rows=True)
        elif path.is_file():
            yield file
        elif file.has_data_suffix:
            yield refused(unopened, f"{path} is not a readable file. Restore it or remove it.")
        else:
            yield passed_over(unopened, "not a readable file")


def _table_format(folder: Path, paths: list[Path]) -> str | None:
    names = {path.name for path in paths}
    if "metadata" in names and any(folder.glob("metadata/*.metadata.json")):
        return "an Iceberg table"
    return next((table for log, table in TABLE_LOGS.items() if log in names), None)
