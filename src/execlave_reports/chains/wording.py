"""What each result of a chain check means, for the terminal and the report alike."""

from collections.abc import Mapping
from typing import Any

BREAKS = {
    "content_changed": "its content does not give its hash",
    "duplicate_key": "it repeats a JSON key, so readers disagree on what it says",
    "broken_link": "the event that it links to is not in the chain",
    "fork": "another event has the same id or links to the same event",
    "sequence_gap": "its sequence number is not the next one",
    "truncated": "the export does not reach the head that the previous report pinned",
    "rewritten": "its history is not the one that the previous report pinned",
    "missing_chain": "the previous report pinned it, and it is not in the export",
}
GAPS = {
    "no_events": "there are no audit events",
    "unknown_recipe": "no event matches a known recipe, so only the links were checked",
    "payload_missing": "an event has no payload, so what it recorded was not checked",
    "unsafe_integer": "an event holds an integer beyond 2^53, which its recipe cannot spell",
    "unknown_start": "the earliest event does not link to genesis, so older ones are missing",
    "rejected_rows": "some rows could not be read and were left out",
}
RESAVED = "Saving a log again through another JSON tool can also change a hash. Use the original."
BARE_CHAIN = (
    "A chain alone cannot show a cut tail, a removed chain or a history rewritten with fresh "
    "hashes; a check against the previous report (--previous) can."
)
LIMIT = "An intact chain vouches for its audit events, not for the traces and outcomes beside them."


def headline(result: Mapping[str, Any]) -> str:
    if result["verdict"] == "broken":
        first = next((b for b in result["breaks"] if b["position"] is not None), None)
        if first is None:
            return "Audit chain broken since the previous report"
        return f"Audit chain broken at event {first['position']}"
    events = result["events"]
    return f"Audit chain {result['verdict']} · {events:,} {'event' if events == 1 else 'events'}"
