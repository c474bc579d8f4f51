"""Plays out the plan, and cuts the records into the files that an officer would have collected."""

from collections.abc import Iterator
from operator import itemgetter

from sample_data.generator.chance import stream
from sample_data.generator.company import moments
from sample_data.generator.execlave_action import Action
from sample_data.generator.execlave_plan import PLAN
from sample_data.generator.formats import Record, api_pages, json_lines


def actions() -> Iterator[Action]:
    """Every action. Data of other kinds can refer to these."""
    for agent, span, stories in PLAN:
        for story, count in stories.items():
            rng = stream("execlave", agent.id, span[0], story.__name__)
            for at in moments(rng, agent, span, count):
                action = Action(rng, agent, at)
                story(action)
                yield action


def files() -> Iterator[tuple[str, str]]:
    played = list(actions())
    yield from _exports("traces", "timestamp", [a.trace for a in played])
    yield from _exports("resolutions", "recordedAt", [r for a in played for r in a.resolutions])


def _exports(kind: str, time: str, records: list[Record]) -> Iterator[tuple[str, str]]:
    records.sort(key=itemgetter(time, "traceId"))

    def between(start: str, end: str) -> list[Record]:
        return [record for record in records if start <= record[time] < end]

    stem = f"execlave/{kind}"
    yield f"{stem}-2026-07.jsonl", json_lines(between("2026-07", "2026-08"))
    yield f"{stem}-2026-08.jsonl", json_lines(between("2026-08", "2026-09"))
    yield f"{stem}-2026-09-01-to-24.jsonl", json_lines(between("2026-09", "2026-09-25"))
    # The last pull starts before the previous one ended, as a careful exporter's does.
    yield from api_pages(f"{stem}-from-2026-09-24", between("2026-09-24T16", "2027"), limit=250)
