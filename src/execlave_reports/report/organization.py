"""Sets one organization's records apart, in a catalog of their own, where there are several.

Every query then reads that catalog, so none has to know of organizations, and none can leak.
"""

import csv
import io
from copy import copy
from dataclasses import dataclass
from dataclasses import replace as changed
from uuid import uuid4

from msgspec.structs import replace

from execlave_reports.chains.checkpoint import Checkpoint
from execlave_reports.chains.recipes import recipes
from execlave_reports.engine.database import Connection, Database, plain_errors
from execlave_reports.engine.schema import schema_sql
from execlave_reports.engine.selection import checked_organization, organizations
from execlave_reports.engine.sql import sql_file
from execlave_reports.errors import ReportsError
from execlave_reports.ingest.load import Loaded
from execlave_reports.ingest.stage.copies import settle_copies
from execlave_reports.kinds import composed, kinds
from execlave_reports.settings import Settings


@dataclass(frozen=True)
class Share:
    """What belongs to one organization."""

    organization: str | None
    database: Database
    settings: Settings
    previous: Checkpoint | None


def share_of(loaded: Loaded, organization: str | None, previous: Checkpoint | None) -> Share:
    connection = loaded.database.connect()
    named = organizations(connection)
    organization = checked_organization(organization, named)
    _check_previous(previous, organization or next(iter(named), None))
    if len(named) < 2:
        return Share(organization, loaded.database, loaded.settings, previous)

    database = copy(loaded.database)
    database.catalog = own = f"organization_{uuid4().hex}"
    # The copy shares the instance, which closes when the original goes.
    vars(database)["whole"] = loaded.database
    with plain_errors():
        connection.execute(f"attach ':memory:' as {own}")
        database.connect().execute(schema_sql())
        _place(connection, organization, loaded.settings)
        for kind in kinds():
            connection.execute(sql_file("organizations/keep_rows").format(own=own, kind=kind))
        connection.execute(sql_file("organizations/keep_files").format(own=own))
        settle_copies(database.connect())
        settings = _own_settings(connection, loaded.settings)
        return Share(
            organization, database, settings, previous and _own_pins(connection, own, previous)
        )


def _check_previous(previous: Checkpoint | None, organization: str | None) -> None:
    earlier = previous and previous.body.get("scope", {}).get("organization")
    if earlier and organization and earlier != organization:
        raise ReportsError(
            f"--previous is a report on the organization {earlier!r}, and this one is on "
            f"{organization!r}. Give this organization's own previous report."
        )


def _place(connection: Connection, organization: str | None, settings: Settings) -> None:
    sealing = [
        name
        for name, recipe in recipes(settings).items()
        if not recipe.hashed or recipe.organization in recipe.hashed
    ]
    connection.execute("set variable organization = ?", [organization])
    connection.execute("set variable sealing_recipes = ?::varchar[]", [sealing])
    connection.execute(sql_file("organizations/place_records"))
    connection.execute(sql_file("organizations/place_events"))


def _own_settings(connection: Connection, settings: Settings) -> Settings:
    """Settings are signed, and one file may serve several organizations."""
    limits, systems = settings.thresholds.agents, settings.systems
    names = [*limits, *(each.id for each in settings.exceptions)]
    names += [agent for system in systems.values() for agent in system.agents]
    found = connection.execute(
        sql_file("organizations/other_names"), {"names": list(map(composed, names))}
    )
    others = {name for (name,) in found.fetchall()}

    def is_own(name: str) -> bool:
        return composed(name) not in others

    return replace(
        settings,
        thresholds=replace(
            settings.thresholds, agents={name: limits[name] for name in filter(is_own, limits)}
        ),
        exceptions=tuple(each for each in settings.exceptions if is_own(each.id)),
        systems={
            name: replace(system, agents=agents)
            for name, system in systems.items()
            if (agents := tuple(filter(is_own, system.agents)))
        },
    )


def _own_pins(connection: Connection, own: str, previous: Checkpoint) -> Checkpoint:
    """A report that was held to the organization pinned only its chains, and they all stand."""
    is_held = "unplaced" in previous.body and previous.body["scope"]["organization"]
    if is_held or "pins" not in previous.listings:
        return previous
    listing = previous.listings["pins"]
    csv.field_size_limit(max(csv.field_size_limit(), len(listing)))
    header, *pins = csv.reader(io.StringIO(listing.decode("utf-8-sig"), newline=""))
    ends = [header.index(name) for name in ("head_hash", "break_head_hash")]
    heads = [pin[ends[0]] or pin[ends[1]] for pin in pins]
    is_proven = dict(
        connection.execute(sql_file("organizations/other_pins"), {"heads": heads}).fetchall()
    )
    doubtful = sum(not is_proven.get(head, True) for head in heads)
    connection.execute(f"insert into {own}.stored.unplaced values ('pins', ?)", [doubtful])
    kept = io.StringIO()
    csv.writer(kept, lineterminator="\n").writerows(
        [header, *(pin for pin, head in zip(pins, heads, strict=True) if head not in is_proven)]
    )
    return changed(previous, listings=previous.listings | {"pins": kept.getvalue().encode()})
