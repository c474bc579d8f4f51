"""Opens a stranger's pack into a temporary folder. All of its list is checked before any write."""

import stat
import unicodedata
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from execlave_reports.errors import ReportsError
from execlave_reports.report.shelf import report_folders
from execlave_reports.signing.folder import LITTER
from execlave_reports.signing.keys import ZIP_START

REPORTS, VERIFIER, READ_ME = "reports", "verify.html", "README.txt"
MAX_ENTRIES = 10_000
MAX_BYTES = 2 << 30
MAX_GROWTH, ANY_GROWTH_UP_TO = 200, 64 << 20
MAX_DEPTH, MAX_PART_BYTES = 16, 255
DEVICES = {"con", "prn", "aux", "nul", *(f"{p}{n}" for p in ("com", "lpt") for n in range(10))}
DAMAGED = (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError)


class Refused(Exception):
    """Why a zip is not opened, as the rest of a sentence."""


@dataclass(frozen=True)
class Opened:
    reports: Path
    shown: Path  # the name for it that outlasts a temporary folder
    notes: tuple[str, ...] = ()


def is_pack(path: Path) -> bool:
    return path.is_file() and (path.suffix.lower() == ".zip" or _starts_as_zip(path))


@contextmanager
def opened_shelf(path: Path) -> Iterator[Opened]:
    """A folder of reports as it is, or that of a pack."""
    if not path.exists():
        raise ReportsError(f"{path} does not exist. Give a pack, or a folder of reports.")
    if not is_pack(path):
        yield Opened(path, path)
        return
    with TemporaryDirectory(prefix="execlave-pack-") as temporary:
        root = Path(temporary)
        try:
            _extract(path, root)
        except Refused as why:
            raise ReportsError(f"{path} was not opened: it {why}. Ask for a new pack.") from None
        except DAMAGED:
            raise ReportsError(f"{path} is damaged, or is no zip file. Ask for it again.") from None
        # Someone may have unzipped the pack, and zipped the folder that this gave.
        while not (root / REPORTS).is_dir() and not report_folders(root):
            if len(inside := _listed(root)) != 1 or not inside[0].is_dir():
                break
            root = inside[0]
        reports = root / REPORTS if (root / REPORTS).is_dir() else root
        if not report_folders(reports):
            raise ReportsError(f"{path} holds no report folder. Make a pack with `pack`.")
        others = [p for p in _listed(root) if p.name not in (REPORTS, VERIFIER, READ_ME)]
        others = [other for other in others if reports != root or other.is_file()]
        notes = (f"{p.name} in the pack is not a report, and was not checked." for p in others)
        yield Opened(reports, path / reports.relative_to(temporary), tuple(notes))


def checked_files(archive: ZipFile, size: int) -> dict[tuple[str, ...], ZipInfo]:
    """The files of a zip of this size, by the parts of their paths. Raises Refused."""
    entries = archive.infolist()
    if len(entries) > MAX_ENTRIES:
        raise Refused(f"has more than {MAX_ENTRIES:,} entries")
    total = sum(entry.file_size for entry in entries)
    if total > MAX_BYTES:
        raise Refused(f"unpacks to more than {MAX_BYTES >> 30} GiB")
    if total > max(ANY_GROWTH_UP_TO, MAX_GROWTH * size):
        raise Refused(f"unpacks to more than {MAX_GROWTH} times its size")
    files: dict[tuple[str, ...], ZipInfo] = {}
    seen: dict[str, tuple[str, bool]] = {}
    for entry in entries:
        parts, is_file = _parts(entry), not entry.orig_filename.endswith(("/", "\\"))
        for depth in range(1, len(parts) + 1):
            name = "/".join(parts[:depth])
            this = name, is_file and depth == len(parts)
            # Some disks take two spellings for one name, and would show only one of the files.
            folded = unicodedata.normalize("NFC", name).casefold()
            if seen.setdefault(folded, this) != this or parts in files:
                raise Refused(f"holds {name!r} twice")
        if is_file:
            files[parts] = entry
    return files


def _parts(entry: ZipInfo) -> tuple[str, ...]:
    name = entry.orig_filename
    parts = tuple(name.replace("\\", "/").removesuffix("/").split("/"))
    if len(parts) > MAX_DEPTH or not all(map(_is_safe, parts)):
        raise Refused(f"holds the unsafe path {name[:200]!r}")
    if stat.S_IFMT(entry.external_attr >> 16) not in (0, stat.S_IFREG, stat.S_IFDIR):
        raise Refused(f"holds {name!r}, which is a link or special file")
    # The other methods are unpacked without a bound on memory.
    if entry.flag_bits & 1 or entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise Refused(f"holds {name!r}, which is encrypted or compressed in an unusual way")
    return parts


def _is_safe(part: str) -> bool:
    """On Windows too, which drops a last dot or space and has drives and devices."""
    return (
        0 < len(part.encode()) <= MAX_PART_BYTES
        and part.isprintable()
        and not part.endswith((".", " "))
        and ":" not in part
        and part.partition(".")[0].lower() not in DEVICES
    )


def _extract(pack: Path, root: Path) -> None:
    if not _starts_as_zip(pack):  # text in front of it could pass for a key to trust
        raise BadZipFile
    if (size := pack.stat().st_size) > MAX_BYTES:
        raise Refused(f"is larger than {MAX_BYTES >> 30} GiB")
    with ZipFile(pack) as archive:
        for parts, entry in checked_files(archive, size).items():
            target = root.joinpath(*parts)
            target.parent.mkdir(parents=True, exist_ok=True)
            # No more is read than the size that the entry states.
            with archive.open(entry) as source, target.open("xb") as file:
                copyfileobj(source, file)


def _listed(folder: Path) -> list[Path]:
    paths = sorted(folder.iterdir())
    return [path for path in paths if path.name != "__MACOSX" and not LITTER.fullmatch(path.name)]


def _starts_as_zip(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(ZIP_START)) == ZIP_START
