"""The named queries in one period and scope. Each is built when it is first needed."""

import re
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any

import duckdb
import msgspec

from execlave_reports.engine.catalog import Query, catalog, find_query, names_in
from execlave_reports.engine.database import Database, named_rows, plain_errors, sql_errors
from execlave_reports.engine.local_days import local_day_macro
from execlave_reports.engine.sql import checked_text
from execlave_reports.errors import ReportsError
from execlave_reports.scope import Scope
from execlave_reports.settings import Settings, Thresholds

Row = dict[str, Any]


class Session:
    def __init__(self, database: Database, scope: Scope, settings: Settings) -> None:
        self.database = database
        self.scope = scope
        self.settings = settings
        self.connection = database.connect()
        self.connection.execute(local_day_macro(scope))
        self._built: set[str] = set()
        self.fillers: dict[str, Callable[[], None]] = {}  # for tables that SQL cannot compute
        for name, (sql_type, value) in _variables(scope, settings).items():
            self.set_variable(name, sql_type, value)

    def set_variable(self, name: str, sql_type: str, value: object) -> None:
        self.connection.execute(f"set variable {name} = ?::{sql_type}", [value])

    @cached_property
    def given(self) -> set[str]:
        """The kinds of record, and the optional settings, that a query may need."""
        given = self.connection.execute("select kind from stored.files where row_count > 0")
        sections = {"thresholds"} if self.settings.thresholds != Thresholds() else set()
        sections |= {"exceptions"} if self.settings.exceptions else set()
        return {kind for (kind,) in given.fetchall()} | sections

    def applies(self, query: Query) -> bool:
        needs = query.tags.get("needs")
        return needs is None or not self.given.isdisjoint(needs.split(" or "))

    def build(self, name: str) -> None:
        if name in self._built:
            return
        query = catalog()[name]
        sql = query.sql
        if "every_finding" in sql:
            sql = sql.replace("every_finding", f"({self._findings()})")
        for source in names_in(sql):
            if source != name:
                self.build(source)
        with plain_errors():
            self.connection.execute(
                f"create temp {query.tags.get('build', 'view')} {name} as {sql}"
            )
            if name in self.fillers:
                self.fillers[name]()
        self._built.add(name)

    def _findings(self) -> str:
        return " union all ".join(
            f"select '{name}' as code, '{query.tags['severity']}' as severity, * from {name}"
            for name, query in catalog().items()
            if query.layer == "findings" and self.applies(query)
        )

    def statement(self, name_or_sql: str) -> str:
        """The select for a name, or the user's own, with every view that it reads in place."""
        if re.fullmatch(r"[\w-]*", name := name_or_sql.strip()):
            query = find_query(name)
            self.build(query.name)
            # As in report.json, a figure of records that were not given is not a row of zeros.
            is_null = query.layer == "figures" and not self.applies(query)
            return f"{query.select} limit 0" if is_null else query.select
        with sql_errors():
            statements = self.connection.extract_statements(checked_text(name_or_sql, "The SQL"))
        if [statement.type for statement in statements] != [duckdb.StatementType.SELECT]:
            raise ReportsError("Give the name of a query, or one SELECT statement.")
        for word in catalog().keys() & set(re.findall(r"\w+", name_or_sql.lower())):
            self.build(word)
        return re.sub(r";\s*(--.*\s*)*$", "", name_or_sql)

    def rows(self, name: str, limit: int | None = None) -> list[Row]:
        return self.fetch(catalog()[name].select + (f" limit {limit}" if limit else ""))

    def fetch(self, sql: str, parameters: Mapping[str, object] | None = None) -> list[Row]:
        for name in names_in(sql):
            self.build(name)
        with plain_errors():
            return named_rows(self.connection.execute(sql, parameters))


def _variables(scope: Scope, settings: Settings) -> dict[str, tuple[str, object]]:
    period = scope.period
    return {
        "period_start": ("timestamptz", period.start.isoformat()),
        "period_end": ("timestamptz", period.end.isoformat()),
        "prior_start": ("timestamptz", period.instant(period.prior_first_day).isoformat()),
        "as_of": ("timestamptz", scope.as_of.isoformat()),
        "events_from": ("timestamptz", scope.events_from and scope.events_from.isoformat()),
        "organization": ("varchar", scope.organization),
        "agent": ("varchar", scope.agent),
        "environment": ("varchar", scope.environment),
        "settings": ("json", msgspec.json.encode(settings).decode()),
    }
