"""The page and `verify` on the same reports. One file, so that all tests share one browser."""

import hashlib
import json
import random
import re
import shutil
import tarfile
import zipfile
from base64 import b64decode, b64encode
from dataclasses import asdict, replace
from pathlib import Path

import pytest
from audit.test_series_links import AUGUST_2, CASES, QUARTER
from browser.auditor import opened
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from office import Office
from series.test_year import close_year
from signing.conftest import REPORT
from signing.test_envelope import each_odd_variant, seal
from signing.test_verify import CHANGES, write

from execlave_reports.assurance.series_links import judge
from execlave_reports.assurance.series_shelf import days
from execlave_reports.errors import ReportsError
from execlave_reports.render.verifier import verifier_html
from execlave_reports.signing import fingerprint, sign_folder, verify_folder
from execlave_reports.signing.envelope import Envelope, Signing
from execlave_reports.signing.keys import public_pem

OLD = Path(__file__).parents[1] / "fixtures/0.1.0"
ENVELOPE = "report.dsse.json"
KEY, APPROVER = (ec.generate_private_key(ec.SECP256R1()) for _ in range(2))
# A browser is not shown links or pipes in a folder. In a pack they are refused.
VISIBLE = [name for name in CHANGES if not re.search("link|loop|pipe", name)]


@pytest.fixture(scope="module")
def auditor(tmp_path_factory):
    with opened(tmp_path_factory.mktemp("verifier") / "verify.html") as browsing:
        yield browsing


@pytest.fixture
def trust(tmp_path):
    return public(KEY, tmp_path / "officer.pub")


@pytest.fixture
def signed(tmp_path):
    return report(tmp_path / "reports/2026-09")


def public(key, path):
    path.write_bytes(public_pem(key))
    return path


def report(folder, key=KEY, **body):
    write("report.json", json.dumps(REPORT | body))(folder)
    write("report.html", "<p>91.4%</p>")(folder)
    write("listings/queue.csv", "traceId\nt1\n")(folder)
    sign_folder(folder, key, {})
    return folder


def countersign(folder, key, name):
    envelope = Envelope.parse((folder / ENVELOPE).read_bytes())
    (folder / ENVELOPE).write_bytes(envelope.with_signature(key, Signing(name)).to_bytes())


def zipped(shelf, *more, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(shelf.with_name("pack.zip"), "w", method) as archive:
        for path in sorted(shelf.rglob("*")):
            archive.write(path, f"reports/{path.relative_to(shelf)}")
        for name, content in more:
            archive.writestr(name, content)
    return Path(archive.filename)


def test_the_command(cli, tmp_path, signed):
    done = cli("verifier", "--out", tmp_path / "verify.html", "--json")
    page = (tmp_path / "verify.html").read_bytes()
    assert page == verifier_html().encode()
    assert json.loads(done.out)["sha256"] == hashlib.sha256(page).hexdigest()
    for out in (signed / "verify.html", tmp_path / "officer.pem"):
        assert (cli("verifier", "--out", out).code, out.exists()) == (2, False)


@pytest.mark.parametrize("name", VISIBLE)
def test_every_change_fails(name, auditor, signed, trust):
    change, message = CHANGES[name]
    change(signed)
    shown = auditor.verify(signed, trust)
    assert shown.exit == 1
    assert message in " ".join(shown.reasons)
    assert shown.reasons == list(verify_folder(signed, trust).problems)
    assert "Acme" not in shown.text


def test_each_kind_of_key(auditor, tmp_path):
    keys = [ec.generate_private_key(curve()) for curve in (ec.SECP384R1, ec.SECP521R1)]
    keys += [KEY, ed25519.Ed25519PrivateKey.generate(), rsa.generate_private_key(65537, 2048)]
    for number, key in enumerate(keys):
        folder, trust = report(tmp_path / str(number), key), public(key, tmp_path / f"{number}.pub")
        for _ in range(20):  # ECDSA's numbers differ in length from one signature to the next
            countersign(folder, key, "Officer")
        shown = auditor.verify(folder, trust)
        assert shown.exit == 0
        assert fingerprint(key) in shown.text
        assert "Further signatures" not in shown.text
    trust.write_bytes(key.public_key().public_bytes(Encoding.PEM, PublicFormat.PKCS1))
    assert auditor.verify(folder, trust).exit == 0
    for unfit in (rsa.generate_private_key(65537, 1024), ec.generate_private_key(ec.SECP256K1())):
        assert auditor.verify(folder, public(unfit, trust)).exit == 2


def test_only_keys_from_elsewhere_are_trusted(auditor, signed, trust, tmp_path):
    for keys in ([], [signed / "signer.pub"]):
        shown = auditor.verify(signed, *keys)
        assert (shown.exit, "NOT trusted" in shown.text) == (3, True)
    assert auditor.verify(signed, public(APPROVER, tmp_path / "other.pub")).exit == 1
    assert auditor.verify(signed, signed / "report.json").exit == 2
    pack = zipped(signed.parent, ("trusted/a.pub", public_pem(KEY)), method=zipfile.ZIP_STORED)
    assert [auditor.verify(pack, *keys).exit for keys in ([], [pack], [trust])] == [3, 2, 0]
    auditor.page.click("#forget")
    assert auditor.shown().exit == 3


def test_names_and_times(auditor, signed, trust, tmp_path):
    countersign(signed, APPROVER, "Zoë, approver")
    approver = public(APPROVER, tmp_path / "approver.pub")
    shown = auditor.verify(signed, trust, approver, signers=2)
    assert (shown.exit, "Zoë, approver" in shown.text) == (0, True)
    shown = auditor.verify(signed, trust)
    assert (shown.exit, "Zoë" in shown.text, "Further signatures" in shown.text) == (0, False, True)
    assert auditor.verify(signed, trust, shutil.copy(trust, tmp_path / "2"), signers=2).exit == 1

    envelope = json.loads((signed / ENVELOPE).read_bytes())
    first, second = envelope["signatures"]
    other = report(tmp_path / "other", APPROVER, asOf="2026-10-04T00:00:00Z")
    moved = json.loads((other / ENVELOPE).read_bytes())["signatures"][0] | {"sig": second["sig"]}
    unproven = {name: second[name] for name in second if name != "signerSig"}
    edits = [second | {"signer": "Zoë, CEO"}, second | {"signedAt": "2020-01-01T00:00:00.000Z"}]
    for entry, code in [*((e, 1) for e in (*edits, moved, unproven)), ({"sig": second["sig"]}, 0)]:
        (signed / ENVELOPE).write_text(json.dumps(envelope | {"signatures": [first, entry]}))
        shown = auditor.verify(signed, trust, approver)
        assert (shown.exit, "Zoë" in shown.text) == (code, False)


def test_odd_envelopes_get_the_same_verdict(auditor, signed, trust):
    original = (signed / ENVELOPE).read_bytes()
    envelope, rng = json.loads(original), random.Random(2026)
    statement = json.loads(b64decode(envelope["payload"]))
    documents = [*each_odd_variant(envelope), *(seal(s, KEY) for s in each_odd_variant(statement))]
    for name in ("../a", "/a", "C:a", "..\\a", "./report.json", "", "report.json", "__proto__"):
        subject = [*statement["subject"], {"name": name, "digest": {"sha256": "0" * 64}}]
        documents.append(seal(statement | {"subject": subject}, KEY))
    cases = [json.dumps(document).encode() for document in documents]
    cases += [b"", b"\xef\xbb\xbf" + original, b'{"p\\u0061yload": "", ' + original[1:]]
    for _ in range(300):
        start = rng.randrange(len(original))
        noise = bytes(rng.choices(b'AQgw09+/-_="{}[],:\\ \n\x00\xff', k=rng.choice([0, 1, 1, 4])))
        cases.append(original[:start] + noise + original[start + rng.choice([0, 1, 1, 4]) :])
    files = {str(p.relative_to(signed)): p.read_text() for p in signed.rglob("*.*")}
    auditor.open()
    found = auditor.page.evaluate(
        """async ([files, key, cases]) => {
          const folder = new Map(Object.entries(files).map(([name, t]) => [name, () => utf8(t)]));
          const keys = await loadTrustedKeys([new File([key], "key")]), exits = [];
          for (const text of cases.split(" ")) {
            folder.set(ENVELOPE, () => fromBase64(text));
            exits.push((await verifyReport(folder, keys, 1)).exit);
          }
          return exits;
        }""",
        [files, trust.read_text(), b" ".join(map(b64encode, cases)).decode()],
    )
    assert set(found) == {0, 1}
    for case, code in zip(cases, found, strict=True):
        (signed / ENVELOPE).write_bytes(case)
        assert code == verify_folder(signed, trust).exit, case


def test_drafts_litter_and_line_ends(auditor, signed, trust, tmp_path):
    write("listings/Thumbs.db")(signed)
    assert auditor.verify(signed, trust).exit == 0
    (signed / "listings/queue.csv").write_bytes(b"traceId\r\nt1\r\n")
    assert "only in its line ends" in auditor.verify(signed, trust).reasons[0]
    shown = auditor.verify(report(tmp_path / "draft", draft=True), trust)
    assert (shown.exit, shown.reasons[0][:15]) == (1, "This is a draft")


def test_reports_of_the_first_release(auditor, tmp_path):
    trust = shutil.copy(OLD / "signer.pub", tmp_path / "officer.pub")
    for folder in (OLD / "report", OLD / "next", OLD):
        assert auditor.verify(folder, trust).exit == 0
    with tarfile.open(OLD / "cases.tar.gz") as cases:
        cases.extractall(tmp_path, filter="data")
    folder = tmp_path / "spans/report"
    assert auditor.verify(folder, shutil.copy(folder / "signer.pub", trust)).exit == 0


def test_the_links_get_the_same_verdict(auditor):
    rng = random.Random(2026)
    pool = list({each: None for reports, _ in CASES.values() for each in reports})
    cases = [(reports, None, None) for reports, _ in CASES.values()]
    for _ in range(150):
        picked = rng.sample([*QUARTER, AUGUST_2], rng.randrange(5)) + rng.sample(pool, 1)
        reports = [replace(each, folder=f"r{number}") for number, each in enumerate(picked)]
        span = (rng.choice([None, days("2026-08"), days("2026-Q3")]) for _ in range(2))
        cases.append((reports, *span))
    auditor.open()
    found = auditor.page.evaluate(
        """(text) => JSON.parse(text).map((each) =>
             judge(...each).problems.map(({code, folder}) => `${code} ${folder ?? "None"}`))""",
        json.dumps(cases, default=asdict).replace("has_break", "hasBreak"),
    )
    assert found == [[f"{p.code} {p.folder}" for p in judge(*case).problems] for case in cases]


def test_periods_have_the_same_days(auditor):
    def in_python(label):
        try:
            return asdict(days(label))
        except ReportsError:
            return None

    labels = ["2026", "2026-12", " 2026q4", "2026-Q1", "2024-02-01..2024-02-29", "July", "2026-13"]
    labels += ["2026-02-01..2026-02-29", "2026-09-02..2026-09-01", "20261231..20261231", ""]
    labels += ["2026-04..2026-12", "2026-09..2026-08", "2026-09..2026-09", "2026-04..2026-09-15"]
    auditor.open()
    each = "(labels) => labels.map((label) => { try { return days(label) } catch { return null } })"
    assert auditor.page.evaluate(each, labels) == list(map(in_python, labels))


def test_a_year_verifies_and_each_tampering_fails(auditor, cli, tmp_path):
    office = Office(cli, tmp_path)
    close_year(office)
    keys, pack = sorted(office.trusted.glob("*.pub")), tmp_path / "2025.zip"
    assert cli("pack", office.reports, "--out", pack).code == 0
    year = {"from_": "2025-01", "through": "2025-12"}
    for given in (pack, office.reports, office.root):
        shown = auditor.verify(given, *keys, **year)
        assert shown.exit == 0
        assert "from 2025-01 to 2025-12" in shown.text
        assert "Restated by 2025-07-r2" in shown.text
    assert (auditor.verify(pack).exit, auditor.verify(pack, keys[0]).exit) == (3, 1)

    def resigned(shelf):
        for name in (ENVELOPE, "signer.pub"):
            (shelf / "2025-03" / name).unlink()
        sign_folder(shelf / "2025-03", KEY, {})

    def without(name):
        return lambda shelf: shutil.rmtree(shelf / name)

    changes = [
        *((without(f"2025-{name}"), 1) for name in ("01", "05", "07", "07-r2", "12")),
        (write("2025-06/listings/findings.csv"), 1),
        (resigned, 1),
        (lambda shelf: shutil.copytree(shelf / "2025-04", shelf / "copy"), 1),
        (lambda shelf: (shelf / "2025-12").rename(shelf / "2026-01"), 1),
        (write("2026-01/report.pdf"), 1),
        (write("draft/report.json", '{"draft": true}'), 3),
        (write("notes/a.txt"), 0),
    ]
    for number, (change, code) in enumerate(changes):
        shelf = shutil.copytree(office.reports, tmp_path / f"{number}/reports")
        change(shelf)
        span = ("--from", "2025-01", "--through", "2025-12")
        said = json.loads(cli("verify", shelf, "--trust", office.trusted, "--json", *span).out)
        shown = auditor.verify(zipped(shelf), *keys, **year)
        assert (shown.exit, said["exitCode"]) == (code, code), number
        assert len(shown.reasons) == len(said["problems"] + said["unchecked"])
    late = tmp_path / "0/reports"
    assert [auditor.verify(late, *keys, from_=m).exit for m in ("", "2025-02", "x")] == [1, 0, 2]


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_a_doubtful_pack_gets_no_verdict(auditor, cli, signed, trust):
    link = zipfile.ZipInfo("reports/2026-09/link")
    link.external_attr = 0o120777 << 16
    names = ["../a", "/a", "a/nul.txt", "reports/2026-09/report.json", "Reports/a", "reports", link]
    for name in names:
        pack = zipped(signed.parent, (name, "x"))
        assert (auditor.verify(pack, trust).exit, cli("verify", pack).code) == (2, 2), name
    whole = zipped(signed.parent).read_bytes()
    other_name = whole.replace(b"report.html", b"report.htmx", 1)
    for content in (b"", whole[:-30], b"text" + whole, other_name):
        pack.write_bytes(content)
        assert (auditor.verify(pack, trust).exit, cli("verify", pack).code) == (2, 2)


def test_text_stays_text_and_the_policy_allows_no_request(auditor, trust, tmp_path):
    markup = "<img src=x><b id=made>"
    folder = report(tmp_path / markup, settings={"organization": {"name": f"{markup}\u202e\n"}})
    countersign(folder, APPROVER, markup)
    shown = auditor.verify(folder, trust, public(APPROVER, tmp_path / f"{markup}.pub"))
    assert (shown.exit, shown.text.count(markup)) == (0, 4)
    assert "\u202e" not in shown.text
    assert auditor.page.locator("img, #made").count() == 0
    assert auditor.page.evaluate("fetch('data:,x').then(() => 'sent', () => 'no')") == "no"
    assert "Content Security Policy" in auditor.mishaps[0]
    auditor.open()
    auditor.mishaps.clear()


def test_by_keyboard_alone(auditor, signed, trust):
    auditor.open()
    for given in (zipped(signed.parent), signed, trust):
        auditor.page.keyboard.press("Tab")
        with auditor.page.expect_file_chooser() as chooser:
            auditor.page.keyboard.press("Enter")
        chooser.value.set_files(given)
        auditor.page.locator("#given, #keys").get_by_text(given.name).wait_for()
    assert auditor.shown().exit == 0
    assert auditor.page.get_by_role("status").text_content().startswith("Verified.")


def test_by_dropping(auditor, signed, trust):
    session = auditor.page.context.new_cdp_session(auditor.page)
    for given in (signed, signed.parent, zipped(signed.parent)):
        auditor.open()
        for zone, path in (("#keys-zone", trust), ("#reports-zone", given)):
            box = auditor.page.locator(zone).bounding_box()
            data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
            for step in ("dragEnter", "dragOver", "drop"):
                event = {"type": step, "x": box["x"] + 9, "y": box["y"] + 9, "data": data}
                session.send("Input.dispatchDragEvent", event)
        assert auditor.shown().exit == 0
