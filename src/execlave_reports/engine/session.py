"""The named queries in one period and scope. Each is built when it is first needed."""

import re
from collections.abc import Callable, Mapping
from functools import cached_property
from threading import Lock
from typing import Any

import msgspec

from execlave_reports.engine.catalog import Catalog, catalog
from execlave_reports.engine.checks import refuse_our_codes, run_checks
from execlave_reports.engine.database import Connection, Database, named_rows, plain_errors
from execlave_reports.engine.dependencies import names_read
from execlave_reports.engine.local_days import local_day_macro
from execlave_reports.engine.own_sql import Parameters, run_in_zone
from execlave_reports.engine.query import OPTIONAL, Query
from execlave_reports.engine.read_only import checked_select
from execlave_reports.engine.workspace import Workspace
from execlave_reports.errors import ReportsError
from execlave_reports.scope import Scope
from execlave_reports.settings import Settings, Thresholds

Row = dict[str, Any]


class Session:
    def __init__(
        self, database: Database, scope: Scope, settings: Settings, queries: Catalog | None = None
    ) -> None:
        self.catalog = queries or catalog()
        refuse_our_codes(self.catalog, settings.checks)
        self.database = database
        self.scope = scope
        self.settings = settings
        self._workspace = Workspace(database)
        self._workspace.set_up(local_day_macro(scope))
        self.each = self._workspace.each
        self._locks = {name: Lock() for name in self.catalog}
        self._built: set[str] = set()
        self._fills: dict[str, Callable[[], object]] = {}
        for name, (sql_type, value) in _variables(scope, settings).items():
            self.set_variable(name, sql_type, value)

    @property
    def connection(self) -> Connection:
        return self._workspace.connection

    def within(self, scope: Scope) -> "Session":
        """The same records and queries in another scope. Given tables are not carried over."""
        return Session(self.database, scope, self.settings, self.catalog)

    def set_variable(self, name: str, sql_type: str, value: object) -> None:
        self._workspace.set_up(f"set variable {name} = ?::{sql_type}", [value])

    @cached_property
    def given(self) -> set[str]:
        """The kinds of record, and the optional settings, that a query may need."""
        given = self.connection.execute("select kind from stored.files where row_count > 0")
        sections = {"thresholds"} if self.settings.thresholds != Thresholds() else set()
        sections |= {"exceptions"} if self.settings.exceptions else set()
        sections |= {"checks"} if self.settings.checks else set()
        sections |= {"dimensions"} if self.settings.dimensions else set()
        return {kind for (kind,) in given.fetchall()} | sections

    def applies(self, query: Query) -> bool:
        needs = query.tags.get("needs")
        return needs is None or self._has(needs)

    def _has(self, needs: str) -> bool:
        return any(self.given.issuperset(each.split(" and ")) for each in needs.split(" or "))

    def trimmed(self, sql: str) -> str:
        """Without the parts that are about records that were not given."""
        return OPTIONAL.sub(lambda part: part[2] if self._has(part[1]) else "", sql)

    def give(self, name: str, fill: Callable[[], object] = lambda: None) -> None:
        """Supplies a table that is declared with `build: given`. Without `fill` it has no rows.

        `fill` inserts the rows. It is called when the table is first read, if it ever is.
        """
        if self.catalog[name].tags.get("build") != "given" or name in self._built:
            raise ValueError(f"{name} is not a table that can still be given")
        self._fills[name] = fill

    def build(self, name: str) -> None:
        with self._locks[name]:
            if name not in self._built:
                query = self.catalog[name]
                (self._fill if query.tags.get("build") == "given" else self._create)(query)
                self._built.add(name)

    def _create(self, query: Query) -> None:
        sql = self.trimmed(query.sql)
        if "every_finding" in sql:
            sql = sql.replace("every_finding", f"({self._findings()})")
        if "every_reason" in sql:
            sql = sql.replace("every_reason", f"({self._reasons()})")
        if catalog().get(query.name) is query:
            for name in filter(self.catalog.__contains__, names_read(sql)):
                self.build(name)
        else:
            self._build_sources(sql)
        how = query.tags.get("build", "view")
        with plain_errors():
            self.connection.execute(f"create {how} {self._workspace.name}.{query.name} as {sql}")

    def _fill(self, query: Query) -> None:
        if query.name not in self._fills and "otherwise" not in query.tags:
            raise ReportsError(f"The table {query.name} is needed here, but was not given.")
        # Every connection must see it, and a fill that failed may have left some rows.
        create = query.sql.replace("create temp table ", "create or replace table ", 1)
        with plain_errors():
            self.connection.execute(create)
            self._fills.get(query.name, lambda: None)()
        if query.name == "own_findings":
            run_checks(self)

    def _build_sources(self, sql: str) -> None:
        for source in self.catalog.read_by(self.connection, sql):
            self.build(source.name)

    def _findings(self) -> str:
        return " union all ".join(
            f"select '{found.name}' as code, '{found.tags['severity']}' as severity, * "
            f"from {found.name}"
            for found in self.catalog.in_layers("findings")
            if self.applies(found)
        )

    def _reasons(self) -> str:
        """The models named `…_reasons`. One that does not apply is not even planned."""
        return " union all ".join(
            f"select * from {model.name}"
            for model in self.catalog.in_layers("models")
            if model.name.endswith("_reasons") and self.applies(model)
        )

    def statement(self, name_or_sql: str, parameters: Parameters | None = None) -> str:
        """The select for a name, or the user's own, with every view that it reads in place."""
        if re.fullmatch(r"[\w-]*", name := name_or_sql.strip()):
            query = self.catalog.find(name)
            self.build(query.name)
            # As in report.json, a figure of records that were not given is not a row of zeros.
            is_null = query.layer == "figures" and not self.applies(query)
            return f"{query.select} limit 0" if is_null else query.select
        select = checked_select(self.connection, name_or_sql, may_read_files=True)
        self._build_sources(select)
        if (timezone := self.scope.period.timezone) == "UTC":
            return select
        return run_in_zone(self.connection, select, parameters, timezone)

    def rows(self, name: str, limit: int | None = None) -> list[Row]:
        self.build(name)
        select = self.catalog[name].select + (f" limit {limit}" if limit else "")
        with plain_errors():
            return named_rows(self.connection.execute(select))

    def fetch(self, sql: str, parameters: Mapping[str, object] | None = None) -> list[Row]:
        self._build_sources(sql)
        with plain_errors():
            return named_rows(self.connection.execute(sql, parameters))


def _variables(scope: Scope, settings: Settings) -> dict[str, tuple[str, object]]:
    period, types = scope.period, dict.fromkeys(sorted(settings.dimensions), "varchar")
    return {
        "period_label": ("varchar", period.label),
        "period_start": ("timestamptz", period.start.isoformat()),
        "period_end": ("timestamptz", period.end.isoformat()),
        "prior_start": ("timestamptz", period.instant(period.prior_first_day).isoformat()),
        "as_of": ("timestamptz", scope.as_of.isoformat()),
        "events_from": ("timestamptz", scope.events_from and scope.events_from.isoformat()),
        "organization": ("varchar", scope.organization),
        "agent": ("varchar", scope.agent),
        "environment": ("varchar", scope.environment),
        "dimension_types": ("varchar", msgspec.json.encode(types).decode()),
        "settings": ("json", msgspec.json.encode(settings).decode()),
    }
