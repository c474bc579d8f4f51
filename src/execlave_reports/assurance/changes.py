"""What each release wrote, and which rules changed since: `queries/assurance/changes.toml`."""

import re
from functools import cache
from pathlib import Path

import msgspec

from execlave_reports.engine.session import Session
from execlave_reports.engine.sql import pattern, sql_file
from execlave_reports.report.body import Body
from execlave_reports.report.differences import PARAMETERS, Difference, Row
from execlave_reports.resources import resource

NEVER_MOVED = (*PARAMETERS, "previous", "supersedes")


class Release(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    keys: frozenset[str]
    findings: frozenset[str]
    listings: frozenset[str]


class Change(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    release: str
    sentence: str
    keys: tuple[str, ...] = ()
    findings: tuple[str, ...] = ()
    listings: tuple[str, ...] = ()
    when: str = "true"

    def may_move(self, found: Difference) -> bool:
        if not found.path or found.path[0] in NEVER_MOVED:
            return False
        places = [
            *(key.split(".") for key in self.keys),
            *(["listings", name] for name in self.listings),
        ]
        return (
            "*" in self.keys
            or any(found.is_under(*place) for place in places)
            or any(found.path[:2] == ("findings", Row(code)) for code in self.findings)
        )

    def applies(self, session: Session) -> bool:
        """Call `show_signed` first."""
        [row] = session.fetch(f"select ({self.when}\n) as applies")
        return bool(row["applies"])


class History(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    releases: dict[str, Release]
    changes: tuple[Change, ...]


@cache
def history() -> History:
    return msgspec.toml.decode(
        resource("queries/assurance/changes.toml").read_bytes(), type=History
    )


def changes_since(version: object) -> list[Change]:
    """None for a version that was never released."""
    if not isinstance(version, str) or version not in history().releases:
        return []
    return [change for change in history().changes if _order(change.release) > _order(version)]


def show_signed(session: Session, signed: Body, folder: Path) -> None:
    """Makes the report under check known to the changes' conditions."""
    session.set_variable("signed_inputs", "json", msgspec.json.encode(signed["inputs"]).decode())
    listings = pattern(folder / "listings") + "/[!.]*.csv"  # not the `._` files that macOS adds
    session.set_variable("signed_listings", "varchar", listings)
    session.connection.execute(sql_file("assurance/signed_inputs"))


def _order(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)]
