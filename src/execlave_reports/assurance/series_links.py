"""The verdict on the links between signed reports. Takes plain values, and does no I/O."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise


@dataclass(frozen=True)
class Days:
    """A period. Days are written 2026-09-01, and so compare as text."""

    label: str
    first: str
    end: str  # the day after the last


@dataclass(frozen=True)
class Named:
    """A report, as another one names it."""

    sha256: str
    period: Days


@dataclass(frozen=True)
class Signed:
    """What a report with a good signature says of its place in the series."""

    folder: str
    sha256: str
    period: Days
    scope: tuple[str | None, ...] = ()
    previous: Named | None = None
    baselines: tuple[Named, ...] = ()
    supersedes: Named | None = None
    has_break: bool = False


@dataclass(frozen=True)
class Problem:
    code: str
    folder: str | None  # the report that shows it
    message: str


Month = tuple[Signed, ...]  # a period's first report, then each restatement


@dataclass(frozen=True)
class Judgement:
    months: tuple[Month, ...]
    problems: tuple[Problem, ...]


def judge(reports: Sequence[Signed], start: Days | None, through: Days | None) -> Judgement:
    # 1. Reports that end before the audit starts are no part of it.
    audited = sorted((r for r in reports if is_audited(r.period, start)), key=lambda r: r.folder)

    # 2. No report is there twice.
    held: dict[str, Signed] = {}
    problems = []
    for report in audited:
        if (first := held.setdefault(report.sha256, report)) is not report:
            problems.append(_problem("doubled", report, f"is a copy of {first.folder}."))

    # 3. Every report that another one names is there, unchanged.
    for report in held.values():
        problems.extend(_absent(report, held, start))

    # 4. A report is restated at most once, and its restatement keeps a broken chain broken.
    restated: dict[str, Signed] = {}
    for report in held.values():
        if report.supersedes and (old := held.get(report.supersedes.sha256)):
            if (other := restated.setdefault(old.sha256, report)) is not report:
                both = f"and {other.folder} both restate {old.folder}. Only one can stand."
                problems.append(_problem("forked", report, both))
            if old.has_break and not report.has_break:
                hides = f"does not show the broken audit chain of {old.folder}, which it restates."
                problems.append(_problem("break_hidden", report, hides))

    # 5. A first report and its restatements are a month, for which the last one stands.
    months = []
    for report in held.values():
        if not (report.supersedes and report.supersedes.sha256 in held):
            month: Month = (report,)
            while month[-1].sha256 in restated:
                month += (restated[month[-1].sha256],)
            months.append(month)
    months.sort(key=lambda month: (month[-1].period.first, month[-1].period.end))

    # 6. Each month starts where the last one ends, has its scope, and names one of its reports.
    for before, month in pairwise(months):
        problems.extend(_unjoined(before, month[-1], held))

    # 7. The series reaches from the audit's start to its end.
    problems.extend(_short(months, start, through))
    return Judgement(tuple(months), tuple(problems))


def is_audited(period: Days, start: Days | None) -> bool:
    return start is None or period.end > start.first


def _absent(report: Signed, held: dict[str, Signed], start: Days | None) -> Iterator[Problem]:
    links = [("restates", report.supersedes), ("continues", report.previous)]
    for verb, named in (*links, *(("rests on", each) for each in report.baselines)):
        if named is None or named.sha256 in held or not is_audited(named.period, start):
            continue
        lost = f"{verb} a report of {named.period.label}"
        if any(each.period == named.period for each in held.values()) and verb != "restates":
            other = "is not the one here. That one was replaced, or a restatement was removed."
            yield _problem("replaced", report, f"{lost} that {other}")
        elif verb == "continues" and all(e.period.end > named.period.end for e in held.values()):
            remedy = f"If the audit starts later, say so with --from {report.period.label}."
            yield _problem("start_removed", report, f"{lost} that is missing or fails. {remedy}")
        elif verb != "rests on" or not _has_lost_previous(named, held):
            yield _problem("missing", report, f"{lost} that is missing or fails.")


def _has_lost_previous(named: Named, held: dict[str, Signed]) -> bool:
    """A loss is told once, by the month after it, and not again by every later one."""
    return any(
        each.previous
        and each.previous.sha256 not in held
        and each.previous.period.end >= named.period.end
        for each in held.values()
    )


def _unjoined(before: Month, report: Signed, held: dict[str, Signed]) -> Iterator[Problem]:
    last, link = before[-1], report.previous
    if report.period.first < last.period.end:
        twice = f"and {last.folder} cover the same days, and neither restates the other."
        yield _problem("doubled", report, twice)
    elif report.period.first > last.period.end:
        days = f"No report covers the days from {last.period.end} until {report.period.first}."
        yield _problem("gap", report, f"does not start where {last.folder} ends. {days}")
    elif link is None or (link.sha256 in held and held[link.sha256] not in before):
        yield _problem("unlinked", report, f"does not continue {last.folder}.")
    elif link.sha256 not in held and link.period.end < last.period.end:
        yield _problem("unlinked", report, f"passes over {last.folder}.")
    if report.scope != last.scope:
        other = f"covers another organization, agent or environment than {last.folder}."
        yield _problem("other_scope", report, other)


def _short(months: Sequence[Month], start: Days | None, through: Days | None) -> Iterator[Problem]:
    if not months:
        yield Problem("empty", None, "No report with a good signature is in the audit.")
        return
    first, last = months[0][-1].period, months[-1][-1].period
    if start and first.first > start.first:
        late = f"The series starts with {first.label}, and the audit with {start.label}."
        yield Problem("starts_late", None, late)
    if through and last.end < through.end:
        early = f"The series ends with {last.label}, and the audit with {through.label}."
        yield Problem("ends_early", None, early)


def _problem(code: str, report: Signed, predicate: str) -> Problem:
    return Problem(code, report.folder, f"{report.folder} {predicate}")
