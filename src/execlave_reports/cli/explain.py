from dataclasses import asdict
from typing import Any

import click

from execlave_reports.cli import options
from execlave_reports.cli.output import one_line, say, say_json, say_wrapped


@click.command("explain")
@click.argument("record_id", metavar="ID")
@options.sources
@options.as_of
@options.reading
@options.as_json
def command(record_id: str, sources: tuple[str, ...], as_json: bool, **selection: Any) -> None:
    """Show one record's history, and why it counts as it does.

    ID is that of a trace, execution or outcome, from any period. TRACE/SPAN names one span.

    \b
    Example:
      execlave-reports explain tr_06053b478b291a19 exports/ \\
        --as-of 2026-09-30T14:02:00Z
    """
    from execlave_reports.jsontext import camel_keys

    found = options.load_dataset(sources, **selection).explain(record_id)
    if as_json:
        say_json(camel_keys(asdict(found)))
        return
    if not found.standings:
        say(one_line(f"{found.id} was not yet known at {found.as_of}."))
    for place, standing in enumerate(found.standings):
        if place:
            say()
        say(one_line(f"{standing.kind.capitalize()} {found.id} of {standing.agent_id}"))
        if standing.span_id:
            span = (standing.span_id, standing.span_kind, standing.tool_name)
            say(one_line(f"Span {', '.join(filter(None, span))}"))
        say(f"As of {found.as_of}\n")
        say(f"Recorded: {standing.recorded_status}    Derived: {standing.derived_status}\n")
        for reason in standing.reasons:
            say_wrapped(reason)
    for finding in found.findings:
        say_wrapped(f"Finding {finding['code']} ({finding['severity']}): {finding['detail']}")
    for event in found.timeline:
        say()
        say_wrapped(f"{event['time'] or 'No time'}  {event['event']}", hanging="  ")
        if event["detail"]:
            say_wrapped(event["detail"], "  ")
        say_wrapped(f"{event['file']}, row {event['row']}", "  ")
