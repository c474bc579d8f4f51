"""The conclusion and the changed settings in plain words, for the pages and the terminal."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from execlave_reports.render.wording import number, threshold_name, words

Body = Mapping[str, Any]
RESULTS = {
    "not_met": "Not met",
    "incomplete": "Incomplete",
    "met_with_findings": "Met, with findings",
    "met": "Met",
}
# With no threshold there is nothing to have met.
WITHOUT_THRESHOLDS = {"met_with_findings": "Open findings", "met": "Not judged"}
CLAUSES = {
    "chain_broken": "the audit trail is broken",
    "history_changed": "records that an earlier report signed have changed",
    "records_unplaced": "some records could not be placed in an organization",
    "chain_incomplete": "the audit trail could not be fully checked",
}


def conclusion_label(body: Body) -> str:
    result = body["conclusion"]["result"]
    return (RESULTS if body["thresholds"] else RESULTS | WITHOUT_THRESHOLDS)[result]


def conclusion_sentence(body: Body) -> str:
    """Names the reasons that decide the result, and always says how the thresholds stand."""
    result, reasons = body["conclusion"]["result"], body["conclusion"]["reasons"]
    deciding = dict.fromkeys(each["code"] for each in reasons if each["result"] == result)
    clauses = [CLAUSES[code] for code in deciding if code in CLAUSES]
    results = [row["result"] for row in body["thresholds"] or ()]
    standing = _standing(results)
    if result == "met_with_findings":
        cases = sum(each["count"] for each in reasons)
        found = "1 serious finding needs" if cases == 1 else f"{cases:,} serious findings need"
        text = f"{standing}, {'but' if results else 'and'} {found} an answer"
    elif not clauses:
        text = standing if results else f"{standing}, so the figures are not held to any target"
    elif set(results) == {"met"}:
        text = f"{' and '.join(clauses)}, although {standing}"
    else:
        text = f"{', '.join(clauses)}, and {standing}"
    return f"{text[0].upper()}{text[1:]}."


def _standing(results: list[str]) -> str:
    if not results:
        return "no thresholds were set"
    missed, unknown = results.count("missed"), results.count("no_data")
    count = missed or unknown or len(results)
    share = f"{count:,} of {len(results):,}" if missed or unknown else f"all {count:,}"
    subject = f"{share} thresholds" if results[1:] else "the one threshold"
    if unknown and not missed:
        return f"{subject} had no data"
    fate = f"{'was' if count == 1 else 'were'} {'missed' if missed else 'met'}"
    return f"{subject} {fate}" + (f" ({unknown:,} more had no data)" if unknown else "")


def loosened(body: Body) -> dict[str, str]:
    """Each threshold that asks less than in the previous report, or is gone, by its key."""
    found = {}
    for change in (body.get("previous") or {}).get("settingsChanged", ()):
        key, old, new = change["key"], change["old"], change["new"]
        section, _, setting = key.rpartition(".")
        if section.partition(".")[0] != "thresholds" or old is None:
            continue
        if new is None or (Decimal(new) < Decimal(old)) == setting.startswith("min"):
            agent = section.removeprefix("thresholds").removeprefix(".agents.")
            whose = f"{words(agent, 32)}: " if agent else ""
            fate = "was removed" if new is None else f"is now {_bound(setting, new)}"
            found[key] = f"{whose}{threshold_name(setting)} {_bound(setting, old)} {fate}"
    return found


def _bound(setting: str, value: str | int) -> str:
    shown = value if isinstance(value, str) else number(value)
    return shown + ("%" if setting.endswith("_pct") else "")


def setting_text(value: Any) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{key}: {setting_text(member)}" for key, member in value.items())
    if isinstance(value, list):
        return ", ".join(map(setting_text, value)) or "none"
    return str(value)
