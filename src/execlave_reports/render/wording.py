"""How figures, dates and users' words are spelled, on the pages and in the terminal."""

import re
from collections.abc import Mapping
from datetime import UTC, date, datetime
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

from execlave_reports.scope import is_month

NO_DATA = "no data"
# Not strftime's names, which follow the locale.
MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)
# Those whose setting's name does not read well by itself.
THRESHOLDS = {
    "coverage_pct": "Coverage",
    "evidenced_pct": "Evidenced share",
    "aged": "Overdue actions",
    "incidents": "Long-overdue actions",
    "p95_minutes": "Minutes to confirm (p95)",
    "needs_settling": "Unsettled writes",
    "high_findings": "Serious findings",
}
# In the details of gap_in_data. An agent's name comes first, and may have a date in it.
GAP_DAY = re.compile(r"(?<= )\d{4}-\d\d-\d\d(?=$|, while other records go on$| to [\d-]{10}$)")
GAP_END = re.compile(r"^(The last record is from )(\S{10})T(\S{5})\S+, long before as-of$")
# Control and direction characters could hide or reorder the words around them.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def value_at(body: Any, path: str) -> Any:
    """Follows a path like `agents.0.agentId`. All that is inside a null section is null."""
    while path and body is not None:
        if isinstance(body, dict) and path in body:  # a user's code may have dots in it
            return body[path]
        key, _, path = path.partition(".")
        body = body[int(key)] if isinstance(body, list) else body[key]
    return body


def figure_text(body: Mapping[str, Any], path: str) -> str:
    """The one spelling of the figure at a path in report.json."""
    value = value_at(body, path)
    parent, _, key = path.rpartition(".")
    if value is None:
        return NO_DATA
    if isinstance(value, str):  # a decimal setting
        return value
    if path.startswith("thresholds."):
        unit = "%" if value_at(body, parent)["threshold"].endswith("_pct") else ""
        return number(value).removesuffix(".0") + unit
    if key.endswith("Usd"):
        return money(value, "0.000001" if path.startswith("spend.") else "0.0001")
    if key.endswith("Ratio"):
        return f"{value:,.2f}"
    if key.endswith("Pct"):
        is_all, is_none = _extremes(key, value_at(body, parent))
        if value == 100 and not is_all:
            return ">99.9%"
        return "<0.1%" if value == 0 and not is_none else f"{number(value)}%"
    if key.endswith("Change") and value:
        return ("+" if value > 0 else "−") + number(abs(value))
    return number(value)


def _extremes(key: str, counts: Mapping[str, Any]) -> tuple[bool, bool]:
    """Whether a share is truly all, and truly none. Only the counts behind it can tell."""
    total, confirmed = counts["total"], counts["confirmed"]
    if key == "coveragePct":
        return confirmed == total, confirmed == 0
    if "evidenced" in counts:
        return counts["evidenced"] == total, counts["evidenced"] == 0
    unevidenced = counts["unevidencedSuccess"]
    return confirmed == total and unevidenced == 0, confirmed == unevidenced


def is_only_telemetry(body: Mapping[str, Any]) -> bool:
    """Then Execlave's terms, such as its escalations, mean nothing to the reader."""
    given = {file["kind"] for file in body["inputs"] if file["rows"]}
    return "spans" in given and "traces" not in given


def number(value: float | None) -> str:
    """The queries have rounded already, so this only groups digits."""
    return NO_DATA if value is None else f"{value:,}"


def money(value: float | Decimal | None, finest: str = "0.0001") -> str:
    """Dollars and cents, or more places under ten cents, where cents would say too little."""
    if value is None:
        return NO_DATA
    amount = abs(Decimal(str(value)))
    places = Decimal(finest if 0 < amount < Decimal("0.1") else "0.01")
    shown = amount.quantize(places, ROUND_HALF_UP)
    sign = "−" if value < 0 else ""
    return f"{sign}<${places}" if amount and not shown else f"{sign}${shown:,}"


def measure_name(setting: str) -> str:
    return THRESHOLDS.get(setting[4:], setting[4:].replace("_", " ").capitalize())


def threshold_name(setting: str) -> str:
    return f"{measure_name(setting)} at {'least' if setting.startswith('min') else 'most'}"


def day(value: str | date) -> str:
    when = date.fromisoformat(value) if isinstance(value, str) else value
    return f"{when.day} {MONTHS[when.month - 1]} {when.year}"


def moment(value: str | datetime) -> str:
    when = datetime.fromisoformat(value) if isinstance(value, str) else value
    return f"{when.astimezone(UTC):%Y-%m-%d %H:%M}"


def period_name(label: str) -> str:
    if ".." in label:
        ends = label.split("..")
        return " to ".join(map(period_name if all(map(is_month, ends)) else day, ends))
    if match := re.fullmatch(r"(\d{4})-(\d\d)", label):
        return f"{MONTHS[int(match[2]) - 1]} {match[1]}"
    return re.sub(r"(\d{4})-?(Q\d)", r"\2 \1", label)


def finding_text(row: Mapping[str, Any]) -> str:
    """A finding's detail. The listing keeps the form that programs read."""
    detail = row["detail"] or "no detail"
    if row["code"] != "gap_in_data":
        return detail
    if row["record_id"] == "period":
        return "The period had not ended by the date of this report"
    if end := GAP_END.match(detail):
        return f"{end[1]}{day(end[2])}, {end[3]} UTC, long before the date of this report"
    return GAP_DAY.sub(lambda match: day(match[0]), detail)


def sentence(clause: str) -> str:
    return f"{clause[:1].upper()}{clause[1:]}."


def words(text: str, limit: int = 80) -> str:
    """A user's text on one line, cut so that no name can fill a page. The listings hold it all."""
    shown = UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)
    half = limit // 2  # long ids tend to differ at their ends
    return shown if len(shown) <= limit else f"{shown[:half]}…{shown[-half:]}"
