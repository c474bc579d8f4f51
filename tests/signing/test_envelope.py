"""Envelopes that we would never write: malformed, forged, or validly signed but wrong."""

import json
import random
from base64 import b64decode, b64encode, urlsafe_b64decode

import pytest
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec

from execlave_reports.signing import fingerprint, generate_key, load_private_key, verify_folder

ODD_VALUES = [None, True, 0, 1.5, "", "é", "\ud800", "AAAA", [], [None], [[]], {}, [{}], {"a": 1}]


@pytest.fixture
def envelope(signed):
    return json.loads((signed / "report.dsse.json").read_bytes())


@pytest.fixture
def statement(envelope):
    return json.loads(b64decode(envelope["payload"]))


@pytest.fixture
def check(signed, trust):
    def run(envelope, signers=1):
        data = envelope if isinstance(envelope, bytes) else json.dumps(envelope).encode()
        (signed / "report.dsse.json").write_bytes(data)
        return verify_folder(signed, trust.parent, signers)

    return run


def seal(statement, *keys):
    """A DSSE envelope, made from the specification rather than by our code."""
    payload = json.dumps(statement).encode()
    message = b"DSSEv1 28 application/vnd.in-toto+json %d %b" % (len(payload), payload)
    signatures = [key.sign(message, ec.ECDSA(hashes.SHA256())) for key in keys]
    return {
        "payloadType": "application/vnd.in-toto+json",
        "payload": b64encode(payload).decode(),
        "signatures": [{"sig": b64encode(sig).decode()} for sig in signatures],
    }


def each_odd_variant(value):
    """Copies of a JSON value, each with one part replaced by something odd."""
    yield from ODD_VALUES
    if isinstance(value, dict):
        for name in value:
            yield from ({**value, name: odd} for odd in each_odd_variant(value[name]))
    elif isinstance(value, list):
        yield from ([odd, *value[1:]] for odd in each_odd_variant(value[0]))


@pytest.mark.parametrize("name", ["../keys/officer.pub", "/a", "C:a", "..\\a", "./report.json", ""])
def test_a_subject_outside_the_folder(name, check, statement, key):
    statement["subject"].append({"name": name, "digest": {"sha256": "0" * 64}})
    result = check(seal(statement, key))
    assert result.exit == 1
    assert "outside the folder" in result.problems[0]


def test_a_subject_named_twice(check, statement, key):
    statement["subject"].insert(0, {"name": "report.json", "digest": {"sha256": "0" * 64}})
    result = check(seal(statement, key))
    assert result.exit == 1
    assert "twice" in result.problems[0]


def test_report_json_must_be_a_subject(check, statement, key, signed):
    statement["subject"] = [s for s in statement["subject"] if s["name"] != "report.json"]
    (signed / "report.json").unlink()
    result = check(seal(statement, key))
    assert result.exit == 1
    assert "does not cover report.json" in result.problems[0]


def test_a_signed_but_malformed_statement(check, statement, key):
    del statement["predicate"]
    assert check(seal(statement, key)).exit == 0
    assert {check(seal(odd, key)).exit for odd in each_odd_variant(statement)} == {1}


def test_a_borrowed_key_id_earns_nothing(check, statement, key, stranger):
    forged = seal(statement, stranger)
    forged["signatures"][0]["keyid"] = fingerprint(key)
    assert check(forged).exit == 1


def test_each_key_counts_once(check, statement, key, stranger, trust):
    trust.with_name("copy.pub").write_bytes(trust.read_bytes())
    result = check(seal(statement, key, key, stranger), signers=2)
    assert (result.exit, result.signers) == (1, (fingerprint(key),))

    generate_key(trust.with_name("approver"), None)
    approver = load_private_key(trust.with_name("approver"), pytest.fail)
    assert check(seal(statement, key, approver), signers=2).exit == 0


def test_a_malformed_envelope(check, envelope):
    del envelope["signatures"][0]["keyid"]
    assert check(envelope).exit == 0
    repeated_key = b'{"payload": "", ' + json.dumps(envelope).encode()[1:]
    cases = [b"", b"\xff", b"[" * 100_000, b"9" * 10_000, repeated_key]
    assert {check(odd).exit for odd in (*cases, *each_odd_variant(envelope))} == {1}


def test_a_fuzzed_envelope_passes_only_if_what_is_signed_is_intact(check, signed):
    def essence(data):
        document = json.loads(data)
        parts = document["payload"], document["signatures"][0]["sig"]
        return document["payloadType"], *map(urlsafe_b64decode, parts)

    original = (signed / "report.dsse.json").read_bytes()
    rng = random.Random(2026)
    for _ in range(1000):
        start = rng.randrange(len(original))
        end = start + rng.choice([0, 1, 1, 1, 4, 50, len(original)])
        noise = bytes(rng.choices(b'AQgw09+/-_="{}[],:\\ \n\x00\xff', k=rng.choice([0, 1, 1, 4])))
        mutated = original[:start] + noise + original[end:]
        assert check(mutated).exit == 1 or essence(mutated) == essence(original), mutated
