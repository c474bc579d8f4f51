"""Names, signing times and RFC 3161 tokens, from the command line to outside tools."""

import base64
import json
import random
import shutil
import subprocess
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import pytest
from asn1crypto import tsp
from given import AS_OF, PERIOD
from timestamp_authority import Authority, certificate, serving

from execlave_reports import api
from execlave_reports.signing import Signing, generate_key, load_private_key
from execlave_reports.signing.countersign import countersign
from execlave_reports.signing.extras import authority_at, token_check
from execlave_reports.signing.strictjson import Malformed

pytestmark = pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl")
OFFICER, APPROVER = "Zoë Example, compliance officer", "A. N. Other, approver"


@pytest.fixture(scope="module", autouse=True)
def no_proxy():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("no_proxy", "127.0.0.1")
        yield


@pytest.fixture(scope="module")
def tsa(tmp_path_factory):
    authority = Authority(tmp_path_factory.mktemp("tsa"))
    with serving(authority.reply) as authority.url:
        yield authority


@pytest.fixture(scope="module")
def keys(tmp_path_factory, trust):
    folder = tmp_path_factory.mktemp("trusted")
    generate_key(folder / "approver.pem", None)
    shutil.copy(trust, folder)
    return folder


@pytest.fixture(scope="module")
def data(exports):
    return api.load(exports, period=PERIOD, as_of=AS_OF)


@pytest.fixture(scope="module")
def stamped(tmp_path_factory, data, key, keys, tsa):
    out = tmp_path_factory.mktemp("stamped") / "report"
    data.write_report(out, key, "json", signer=OFFICER, timestamp=tsa.url)
    approver = load_private_key(keys / "approver.pem", pytest.fail)
    assert (
        countersign(out, approver, keys, Signing(APPROVER, authority_at(tsa.url).stamp)).exit == 0
    )
    return out


@pytest.fixture
def report(stamped, tmp_path):
    return shutil.copytree(stamped, tmp_path / "reports" / "report")


def entries(folder):
    return json.loads((folder / "report.dsse.json").read_bytes())["signatures"]


def change(folder, number, **new):
    envelope = json.loads((folder / "report.dsse.json").read_bytes())
    entry = envelope["signatures"][number] | new
    envelope["signatures"][number] = {
        name: text for name, text in entry.items() if text is not None
    }
    (folder / "report.dsse.json").write_text(json.dumps(envelope))


def test_verify_shows_who_and_when(cli, report, keys, tsa):
    done = cli("verify", report, "--trust", keys, "--timestamp-roots", tsa.roots, "--json")
    shown = json.loads(done.out)["signatures"]
    assert done.code == 0
    assert [(each["signer"], each["trusted"]) for each in shown] == [
        (OFFICER, True),
        (APPROVER, True),
    ]
    for each, entry in zip(shown, entries(report), strict=True):
        assert (each["fingerprint"], each["signedAt"]) == (entry["keyid"], entry["signedAt"])
        (tsa.folder / "token").write_bytes(base64.b64decode(entry["timestamp"]))
        (tsa.folder / "sig").write_bytes(base64.b64decode(entry["sig"]))
        assert b"OK" in tsa.openssl("-verify -token_in -in token -data sig -CAfile root.crt")
        time = datetime.fromisoformat(each["timestamp"])
        text = tsa.openssl("-reply -token_in -in token -text").decode()
        assert f"{time.day} {time:%H:%M:%S %Y} GMT" in text
        assert abs(datetime.fromisoformat(each["signedAt"]) - time) < timedelta(minutes=5)

    for target in (report, report.parent):
        done = cli("verify", target, "--trust", keys)
        assert done.code == 0
        for words in (OFFICER, APPROVER, "approver.pem.pub", "unchecked", "signer's word"):
            assert words in done.out
    shown = json.loads(cli("verify", report, "--trust", keys, "--json").out)["signatures"]
    assert [each["timestamp"] for each in shown] == [None, None]


def test_the_name_beside_an_unknown_key_is_not_shown(cli, report, trust):
    done = cli("verify", report, "--trust", trust, "--json")
    second = json.loads(done.out)["signatures"][1]
    assert (done.code, second["trusted"], second["signer"]) == (0, False, None)
    assert APPROVER not in cli("verify", report, "--trust", trust).out


@pytest.mark.parametrize("number", [0, 1])
@pytest.mark.parametrize(
    "new",
    [
        *({"signer": name} for name in ("Someone else", None, "", 7, "\ud800")),
        *({"signedAt": time} for time in ("2020-01-01T00:00:00.000Z", None)),
        *({"signerSig": proof} for proof in ("AAAA", "?", None)),
    ],
    ids=ascii,
)
def test_a_changed_name_or_time_fails(cli, report, keys, number, new):
    change(report, number, **new)
    done = cli("verify", report, "--trust", keys)
    assert done.code == 1 and "Someone else" not in done.out


def test_a_name_moved_to_another_report_fails(honest, report, trust, tmp_path):
    other = shutil.copytree(honest, tmp_path / "other")
    assert (other / "report.json").read_bytes() == (report / "report.json").read_bytes()
    moved = entries(report)[0]
    change(other, 0, **{name: moved[name] for name in ("signer", "signedAt", "signerSig")})
    assert api.verify_report(other, trust).exit == 1


def test_a_bare_entry_is_valid_but_proves_no_time(cli, report, keys, tsa):
    change(report, 1, signer=None, signedAt=None, signerSig=None, timestamp=None)
    assert api.verify_report(report, keys, signers=2).exit == 0
    for target in (report, report.parent):
        done = cli("verify", target, "--trust", keys, "--timestamp-roots", tsa.roots)
        assert done.code == 3 and "Signature 2 has no timestamp" in done.out
        assert "anyone can sign" not in done.out


def test_a_token_that_does_not_hold_fails(cli, report, keys, tsa, tmp_path):
    def codes(roots):
        options = ("--trust", keys, "--timestamp-roots", roots)
        return {cli("verify", target, *options).code for target in (report, report.parent)}

    assert codes(tsa.roots) == {0}
    assert codes(Authority(tmp_path).roots) == {1}
    assert codes(keys / "officer.pem.pub") == codes(tmp_path / "absent") == {2}
    for token in (entries(report)[1]["timestamp"], "AAAA", ""):
        change(report, 0, timestamp=token)
        assert codes(tsa.roots) == {1}


def test_no_changed_byte_of_a_token_gives_another_time(stamped, tsa):
    token, sig = (base64.b64decode(entries(stamped)[0][name]) for name in ("timestamp", "sig"))
    check = token_check(tsa.roots)
    time = check(token, sig)
    year = token.index(b"\x18\x0f20") + 5
    for place in (year, *random.Random(1).sample(range(len(token)), 80)):
        with suppress(Malformed):
            assert (
                check(token[:place] + bytes([token[place] ^ 1]) + token[place + 1 :], sig) == time
            )


def test_an_authority_whose_certificate_had_expired_proves_nothing(tmp_path):
    expired = Authority(tmp_path, days=(-9, -1))
    with serving(expired.reply) as url:
        token = authority_at(url).stamp(b"sig")
    with pytest.raises(Malformed):
        token_check(expired.roots)(token, b"sig")


@pytest.mark.parametrize("fault", ["status", "page", "empty", "refusal", "replay", "other digest"])
def test_nothing_is_written_without_a_token(cli, fault, tsa, honest, exports, key, keys, tmp_path):
    def reply(query):
        asked = tsp.TimeStampReq.load(query)
        if fault == "replay":
            asked["nonce"] = 1
        elif fault == "refusal":
            asked["req_policy"] = "1.2.9"
        elif fault == "other digest":
            asked["message_imprint"]["hashed_message"] = bytes(32)
        else:
            return {"status": (503, b""), "page": (200, b"<html>"), "empty": (200, b"")}[fault]
        return tsa.reply(asked.dump(force=True))

    report = shutil.copytree(honest, tmp_path / "report")
    with serving(reply) as url:
        options = ("--key", keys / "approver.pem", "--trust", keys, "--timestamp", url)
        done = cli("countersign", report, *options)
        assert done.code == 2 and "No timestamp from 127.0.0.1" in done.err
        if fault == "status":
            options = ("--period", PERIOD, "--as-of", AS_OF, "--format", "json", "--timestamp", url)
            done = cli("report", exports, "--key", key, "--out", tmp_path / "new", *options)
            assert done.code == 2 and "503" in done.err
    assert entries(report) == entries(honest) and list(tmp_path.iterdir()) == [report]


@pytest.mark.parametrize(
    "option",
    [
        *(("--signer", name) for name in ("", " ", "a\nb", "a\x1b[2J", "a\u202eb", "a" * 201)),
        *(("--timestamp", url) for url in ("", "127.0.0.1", "ftp://127.0.0.1", "http://[")),
    ],
    ids=lambda option: ascii(option)[:30],
)
def test_a_bad_name_or_address_is_refused(cli, report, key, keys, option):
    done = cli("countersign", report, "--key", key, "--trust", keys, *option)
    assert done.code == 2 and option[0] in done.err


def test_the_pdf_signature_has_the_name_and_a_token(data, key, tsa, tmp_path):
    from asn1crypto import pem, x509
    from pyhanko.pdf_utils.reader import PdfFileReader
    from pyhanko.sign.validation import validate_pdf_signature
    from pyhanko_certvalidator import ValidationContext

    private, own = load_private_key(key, pytest.fail), tmp_path / "own.crt"
    own.write_bytes(certificate("Officer", private, "Officer", private))
    data.write_report(
        tmp_path / "out", key, "pdf", certificate=own, signer=OFFICER, timestamp=tsa.url
    )
    roots = [x509.Certificate.load(pem.unarmor(each.read_bytes())[2]) for each in (own, tsa.roots)]
    with (tmp_path / "out/report.pdf").open("rb") as file:
        (signature,) = PdfFileReader(file).embedded_signatures
        status = validate_pdf_signature(signature, ValidationContext(roots))
        assert signature.sig_object["/Name"] == OFFICER
    assert status.intact and status.valid and status.timestamp_validity.trusted
    assert status.timestamp_validity.timestamp <= datetime.now(UTC)


@pytest.mark.parametrize(("tool", "heading"), [("jq", "With openssl"), ("cosign", "With cosign")])
def test_outside_tools_accept_it(tool, heading, report, keys, request, monkeypatch):
    if not shutil.which(tool):
        pytest.skip(f"needs {tool}")
    page = (request.config.rootpath / "docs/auditing.md").read_text("utf-8")
    block = page.split(f"### {heading}")[1].split("```bash\n")[1].split("```")[0]

    def accepts(name):
        monkeypatch.setenv("REPORT", str(report))
        monkeypatch.setenv("KEY", str(keys / name))
        return subprocess.run(["bash", "-ec", block], capture_output=True).returncode == 0

    assert accepts("officer.pem.pub") and accepts("approver.pem.pub")
    (report / "report.json").write_text("{}")
    assert not accepts("officer.pem.pub")
