"""Loaded records, seen in one period and scope."""

import os
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from execlave_reports.assurance.sampling import Sample, draw
from execlave_reports.chains.checkpoint import Checkpoint, PinChanges
from execlave_reports.engine.catalog import catalog
from execlave_reports.engine.database import Connection
from execlave_reports.engine.explain import Explanation, explain
from execlave_reports.engine.export import export
from execlave_reports.engine.frames import add_documented_views, to_frame
from execlave_reports.engine.own_sql import Parameters, use_zone
from execlave_reports.engine.own_tables import own_tables
from execlave_reports.engine.selection import checked_scope
from execlave_reports.engine.session import Session
from execlave_reports.errors import ReportsError
from execlave_reports.ingest.load import Loaded, Source, as_path
from execlave_reports.render.preloading import preloading
from execlave_reports.report.body import Body, figures
from execlave_reports.report.continuity import (
    check_previous,
    give_earlier,
    predecessor,
)
from execlave_reports.report.destination import FORMATS, check_target
from execlave_reports.report.folder import Composed, compose
from execlave_reports.report.organization import share_of
from execlave_reports.report.pin_changes import pin_changes
from execlave_reports.report.publish import publish
from execlave_reports.report.request import Request, prepare
from execlave_reports.scope import ALL_TIME, Scope, ScopeChanges, changed, iso
from execlave_reports.signing import PrivateKey

if TYPE_CHECKING:
    import polars as pl


def _named(name: str) -> Callable[["Dataset"], "pl.DataFrame"]:
    def method(self: "Dataset") -> "pl.DataFrame":
        return self.query(name)

    method.__name__, method.__doc__ = name, catalog()[name].about
    return method


class Dataset:
    """Loaded records in one period and scope. `load` makes one."""

    def __init__(
        self,
        loaded: Loaded,
        scope: Scope,
        previous: Checkpoint | None = None,
        trust: Path | None = None,
        pins: PinChanges | None = None,
    ) -> None:
        self.loaded = loaded
        own = share_of(loaded, scope.organization, previous)
        scope = replace(scope, organization=own.organization)
        # A scope that the previous report signed is no slip of the pen, even in a quiet month.
        signed = previous.body.get("scope", {}) if previous else {}
        known = {(None, None), (signed.get("agent"), signed.get("environment"))}
        if (scope.agent, scope.environment) not in known:
            scope = checked_scope(own.database.connect(), scope)
        self.session = Session(own.database, scope, own.settings)
        self._previous = previous
        self._trust = trust
        self._pins = pins or PinChanges()
        give_earlier(self.session, own.previous, self._pins)

    @property
    def passed_over(self) -> tuple[Path, ...]:
        """The files that were not read, and the sheets and lists as `FILE [PART]`."""
        return tuple(Path(entry.shown) for entry in self.loaded.passed_over)

    def query(
        self,
        name_or_sql: str,
        parameters: Parameters | None = None,
        *,
        tables: Mapping[str, object] | None = None,
    ) -> "pl.DataFrame":
        """A named figure or listing, or your SQL. `parameters` are bound to its `?` or `$name`.

        `tables` names your own polars, pandas or Arrow frames, for this call alone.
        """
        with own_tables(self.session, {} if tables is None else tables):
            return to_frame(self.session, name_or_sql, parameters)

    def queries(self) -> "pl.DataFrame":
        """The names that `query` takes, and what each answers."""
        import polars as pl

        listed = [(query.name, query.layer, query.about) for query in self.session.catalog.public]
        return pl.DataFrame(listed, ["name", "group", "about"], orient="row")

    coverage = _named("coverage")
    coverage_by_agent = _named("coverage_by_agent")
    coverage_by_month = _named("coverage_by_month")
    coverage_by_week = _named("coverage_by_week")
    coverage_by_tool = _named("coverage_by_tool")
    daily_coverage = _named("daily_coverage")
    time_to_confirmation = _named("time_to_confirmation")
    derived_outcomes = _named("derived_outcomes")
    actions = _named("actions")
    queue = _named("queue")
    execution_summary = _named("execution_summary")
    outcome_summary = _named("outcome_summary")
    trust_scores = _named("trust_scores")
    cost_to_value = _named("cost_to_value")
    findings = _named("findings")

    def figures(self) -> Body:
        """Every figure, under its key in report.json."""
        return figures(self.session)

    def with_scope(self, **changes: Unpack[ScopeChanges]) -> "Dataset":
        """The same records in another period, as-of or scope. No file is read again."""
        return Dataset(
            self.loaded, changed(self.session.scope, changes), self._previous, self._trust
        )

    @cached_property
    def connection(self) -> Connection:
        """The DuckDB connection, with a commented view for each name that `query` takes."""
        timezone = self.session.scope.period.timezone
        session = self.session if timezone == "UTC" else self.with_scope().session  # ours stays UTC
        add_documented_views(session)
        use_zone(session.connection, timezone)
        return session.connection

    def __repr__(self) -> str:
        scope = self.session.scope
        chosen = {name: getattr(scope, name) for name in ("organization", "agent", "environment")}
        within = "".join(f", {name} {value!r}" for name, value in chosen.items() if value)
        period = f"{scope.period.label} ({scope.period.timezone})"
        return f"<Dataset {period} as of {iso(scope.as_of)}{within}>"

    def _repr_html_(self) -> str:
        from execlave_reports.render.overview import overview_html

        return overview_html(self.session)

    def export(self, name_or_sql: str, out: Source) -> int:
        """Writes a query's rows as CSV, JSON, Parquet or xlsx, and returns their number."""
        check_target(Path(out), self.loaded.paths)
        return export(self.session.connection, self.session.statement(name_or_sql), Path(out))

    def publish(self, out: Source) -> dict[str, int]:
        """Writes a folder of Parquet tables for BI tools, and returns each one's number of rows."""
        return publish(self.session, Path(out), self.loaded.paths)

    def explain(self, record_id: str) -> Explanation:
        """The timeline of one trace, execution or outcome, and why it counts as it does."""
        scope = replace(self.session.scope, period=ALL_TIME, agent=None, environment=None)
        return explain(self.session.within(scope), record_id)

    def sample(self, population: str, size: int, seed: str, out: Source | None = None) -> Sample:
        """Draws the records with the lowest SHA-256 of `SEED:ID`, and writes them if asked to."""
        if out is not None:
            check_target(Path(out), self.loaded.paths)
        return draw(self.session, population, size, seed, as_path(out))

    def write_report(
        self,
        out: Source,
        key: Source | PrivateKey | None,
        formats: Collection[str] | str = FORMATS,
        *,
        passphrase: str | None = None,
        signer: str | None = None,
        timestamp: str | None = None,
        certificate: Source | None = None,
        supersedes: Source | None = None,
        reason: str | None = None,
        trust: Source | None = None,
        allow_empty: bool = False,
        restart_chains: str | None = None,
    ) -> Body:
        """Writes the report folder, and returns what report.json holds. No key means a draft.

        `signer` is a name and role to sign. `timestamp` is the URL of an RFC 3161 authority.
        The report that it supersedes must be signed by `trust`, by default that given to `load`.
        """

        def ask_passphrase() -> str:
            if given := passphrase or os.environ.get("EXECLAVE_REPORTS_PASSPHRASE"):
                return given
            raise ReportsError("The key is encrypted. Give its passphrase as passphrase=...")

        request = prepare(
            Path(out),
            Path(key) if isinstance(key, str | os.PathLike) else key,
            formats,
            ask_passphrase,
            signer=signer,
            timestamp=timestamp,
            certificate=as_path(certificate),
            supersedes=as_path(supersedes),
            reason=reason,
            trust=as_path(trust) or self._trust,
            allow_empty=allow_empty,
            restart_chains=restart_chains,
        )
        with preloading(request.formats):
            return self.compose(request).write()

    def compose(self, request: Request) -> Composed:
        """Checks and computes a report, for a command that shows it before it is written."""
        if "pdf" in request.formats:
            from execlave_reports.render.pdf import require_pdf

            require_pdf()
        check_previous(self._previous, self.session.scope, request.restatement)
        pins = pin_changes(
            self.session, request, lambda old: Dataset(self.loaded, self.session.scope, old).session
        )
        return compose(self.with_pins(pins).session, request, self._previous, pins)

    def with_pins(self, pins: PinChanges) -> "Dataset":
        """The same records, held to other pins than the previous report left."""
        if pins == self._pins:
            return self
        return Dataset(self.loaded, self.session.scope, self._previous, self._trust, pins)

    @property
    def previous(self) -> Body | None:
        """What a report states about the previous one."""
        return predecessor(self._previous, self.session, self._pins) if self._previous else None
