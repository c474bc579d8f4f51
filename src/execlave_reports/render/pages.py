"""Fills the templates. The same session, body and signer give the same HTML, byte for byte."""

import re
from collections.abc import Callable, Collection, Mapping
from functools import cache, partial
from pathlib import Path
from typing import Any

from jinja2 import Environment
from markupsafe import Markup

from execlave_reports.chains import wording as chain_wording
from execlave_reports.engine.checks import described
from execlave_reports.engine.session import Session
from execlave_reports.render import charts, conclusion, wording
from execlave_reports.render.controls import control_groups
from execlave_reports.render.own_files import logo_uri, own_templates
from execlave_reports.render.pdf import render_pdf
from execlave_reports.render.sandbox import fill, sandbox
from execlave_reports.render.svg import inline_svg
from execlave_reports.render.trend import trend
from execlave_reports.resources import resource
from execlave_reports.scope import DAY
from execlave_reports.signing import PrivateKey, fingerprint

CHARTS: dict[str, Callable[..., Any]] = {
    "reported_to_observed": charts.reported_to_observed,
    "daily_coverage": charts.daily_coverage,
    "confirmation_times": charts.confirmation_times,
    "trust_over_time": charts.trust_over_time,
    "cost_against_value": charts.cost_against_value,
    "trend": trend,
}


def write_pages(
    session: Session,
    body: Mapping[str, Any],
    key: PrivateKey | None,
    formats: Collection[str],
    folder: Path,
) -> None:
    html = render_html(session, body, None if key is None else fingerprint(key), folder)
    if "html" in formats:
        (folder / "report.html").write_bytes(html.encode())
    if "pdf" in formats:
        (folder / "report.pdf").write_bytes(render_pdf(html))


def render_html(
    session: Session, body: Mapping[str, Any], signer_fingerprint: str | None, folder: Path
) -> str:
    """`folder` is the report's, and holds its logo."""
    own = own_templates(session.settings.page)
    environment = _environment(own)
    # Globals, so that imported macros see them too.
    environment.globals.update(
        body=body,
        signer=signer_fingerprint,
        first_day=session.scope.period.first_day,
        last_day=session.scope.period.end_day - DAY,
        given=sorted(session.given),
        only_telemetry=wording.is_only_telemetry(body),
        last_known_day=min(session.scope.period.end_day - DAY, session.scope.as_of_day),
        catalog={**session.catalog, **described(session.settings.checks)},
        chain_wording=chain_wording,
        conclusion_label=conclusion.conclusion_label,
        conclusion_sentence=conclusion.conclusion_sentence,
        loosened=conclusion.loosened,
        # int(), because the limit goes into SQL.
        rows=cache(lambda name, limit=0: session.rows(name, int(limit))),
        logo=logo_uri(body["settings"]["page"]["logo"], folder),
        in_force={row["id"] for row in body["exceptions"] or () if row["status"] == "in_force"},
        control_groups=partial(control_groups, body["settings"]["controls"]),
        value=partial(wording.value_at, body),
        figure_text=partial(wording.figure_text, body),
        draw=_draw,
    )
    return fill(environment, own)


def compile_templates() -> None:
    """Ahead of their use."""
    environment = _environment({})
    for path in resource("templates").rglob("[!.]*.html"):
        environment.get_template(path.relative_to(resource("templates")).as_posix())


def _environment(own: Mapping[str, bytes]) -> Environment:
    environment = sandbox(own)
    environment.filters.update(
        day=wording.day,
        finding_text=wording.finding_text,
        measure_name=wording.measure_name,
        setting_text=conclusion.setting_text,
        moment=wording.moment,
        number=wording.number,
        period_name=wording.period_name,
        sentence=wording.sentence,
        threshold_name=wording.threshold_name,
        words=wording.words,
        headings=_headings,
    )
    return environment


def _draw(name: str, *data: object) -> Markup:
    return Markup(inline_svg(CHARTS[name](*data), name))


def _headings(sections: str) -> list[tuple[str, Markup]]:
    """The contents are read off the rendered sections, so the two cannot disagree."""
    found = re.findall(r'<h2 id="([\w-]+)">(.*?)</h2>', sections)
    return [(anchor, Markup(title)) for anchor, title in found]
