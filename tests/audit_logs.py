"""Writes audit chains with hashing of its own, so that no test trusts the code under test."""

import hashlib
import json

from given import after

ZEROS = "0" * 64
RECIPES = ("proofledger", "agt", "jcs")
# The id, hash and link fields, and a hashed field that is free to change.
FIELDS = {
    "proofledger": ("eventId", "eventHash", "previousHash", "payload"),
    "agt": ("entry_id", "content_hash", "previous_hash", "data"),
    "jcs": ("eventId", "hash", "previousHash", "data"),
}
AGT_HASHED = (
    "entry_id timestamp event_type agent_did action resource target_did data outcome "
    "policy_decision matched_rule trace_id session_id previous_hash"
)
SECRET = "do-not-print"


def sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()


def compact(value):
    """Also the RFC 8785 form, while keys are ASCII and numbers are small integers."""
    return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False)


def seal(recipe, event):
    """The event with fresh hashes."""
    event = {name: value for name, value in event.items() if name != FIELDS[recipe][1]}
    if recipe == "proofledger":
        event["payloadHash"] = sha256(compact(event["payload"]))
        names = ("eventId", "eventType", "payloadHash", "previousHash", "timestamp")
        text = compact({name: event[name] for name in names})
    elif recipe == "agt":
        text = json.dumps({name: event.get(name) for name in AGT_HASHED.split()}, sort_keys=True)
    else:
        text = compact(event)
    return event | {FIELDS[recipe][1]: sha256(text)}


def relinked(recipe, events, seal=seal):
    """The events as one sound chain from genesis."""
    _, hash, link, _ = FIELDS[recipe]
    sound, head = [], "" if recipe == "agt" else ZEROS
    for event in events:
        sound.append(seal(recipe, event | {link: head}))
        head = sound[-1][hash]
    return sound


def chain(recipe, name, length=4, start="2026-09-01T00:00:00Z", seal=seal, **more):
    """Its events have the ids name-1, name-2 and so on. Pairs of them share a time."""
    id, _, _, body = FIELDS[recipe]
    events = []
    for n in range(1, length + 1):
        own = {
            "proofledger": {"runId": name, "agentId": "a", "eventType": "note"},
            "agt": {"event_type": "note", "environment": "a"},
            "jcs": {"chainId": name, "sequence": n, "eventType": "note", "actor": "a"},
        }[recipe]
        content = {id: f"{name}-{n}", "timestamp": after(start, seconds=n // 2)}
        events.append(content | own | {body: {"n": n, "text": SECRET}} | more)
    return relinked(recipe, events, seal)


def edited(events, position, **fields):
    return [e | fields if n == position else e for n, e in enumerate(events, 1)]


def without(event, name):
    return {key: value for key, value in event.items() if key != name}


def breaks(result):
    return [(b["chain"], b["position"], b["reason"]) for b in result["breaks"]]


def gaps(result):
    return {gap["reason"]: gap["chains"] for gap in result["incomplete"]}
