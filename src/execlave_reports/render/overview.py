"""What a notebook shows for loaded data. It reads only the cheap figures, and checks no chain."""

from execlave_reports.engine.session import Session
from execlave_reports.jsontext import camel_case
from execlave_reports.render import wording
from execlave_reports.render.sandbox import sandbox

# A one-row query, and a label for each of its columns that is shown.
HEADLINES = {
    "coverage": {
        "total": "Actions",
        "coverage_pct": "Coverage",
        "evidenced_pct": "Evidenced",
        "backlog": "Backlog",
    },
    "execution_summary": {"total": "Executions", "needs_settling": "Unsettled"},
    "cost_to_value": {"outcomes": "Outcomes", "value_to_cost_ratio": "Value to cost"},
}
RECORDS = """
    select kind, sum(loaded)::bigint as records, first_at, last_at
    from inputs left join record_spans using (kind)
    group by all order by records desc, kind
"""


def overview_html(session: Session) -> str:
    environment = sandbox({})
    environment.filters.update(
        moment=wording.moment,
        number=wording.number,
        period_name=wording.period_name,
        words=wording.words,
    )
    return environment.get_template("overview.html").render(
        scope=session.scope,
        given=session.given,
        records=session.fetch(RECORDS),
        headlines=_headlines(session),
    )


def _headlines(session: Session) -> dict[str, str]:
    """Spelled as the report spells them, so that 99.96% is not shown as 100%."""
    shown = {}
    for name, labels in HEADLINES.items():
        if session.applies(session.catalog[name]):
            [row] = session.rows(name)
            body = {name: {camel_case(column): value for column, value in row.items()}}
            for column, label in labels.items():
                shown[label] = wording.figure_text(body, f"{name}.{camel_case(column)}")
    return shown
