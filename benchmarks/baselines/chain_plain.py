"""One pass over a log that is in order, checking each hash and link: `FOLDER agt|jcs`."""

import hashlib
import json
import sys
from collections.abc import Iterator
from pathlib import Path

import rfc8785

AGT_FIELDS = (
    *("entry_id", "timestamp", "event_type", "agent_did", "action", "resource", "target_did"),
    *("data", "outcome", "policy_decision", "matched_rule", "trace_id", "session_id"),
    "previous_hash",
)


def agt(events: Iterator[dict]) -> Iterator[tuple[bool, bool]]:
    """Whether each event is sound, and whether it starts a chain."""
    head = ""
    for event in events:
        text = json.dumps({name: event.get(name) for name in AGT_FIELDS}, sort_keys=True)
        link, own = event["previous_hash"], event["content_hash"]
        yield link in (head, "") and hashlib.sha256(text.encode()).hexdigest() == own, link == ""
        head = own


def jcs(events: Iterator[dict]) -> Iterator[tuple[bool, bool]]:
    heads: dict[str, tuple[str, int]] = {}
    for event in events:
        own = event.pop("hash")
        head, sequence = heads.get(event["chainId"], ("0" * 64, 0))
        follows = (event["previousHash"], event["sequence"]) == (head, sequence + 1)
        yield follows and hashlib.sha256(rfc8785.dumps(event)).hexdigest() == own, sequence == 0
        heads[event["chainId"]] = own, event["sequence"]


if __name__ == "__main__":
    check = {"agt": agt, "jcs": jcs}[sys.argv[2]]
    events = chains = breaks = 0
    with Path(sys.argv[1], "events.jsonl").open(encoding="utf-8") as log:
        for is_sound, starts in check(map(json.loads, log)):
            events += 1
            chains += starts
            breaks += not is_sound
    verdict = "broken" if breaks else "intact"
    print(json.dumps({"verdict": verdict, "events": events, "chains": chains}))
