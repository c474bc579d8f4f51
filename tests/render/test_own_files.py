"""The page size, the user's logo and the user's templates."""

import json
from base64 import b64encode

import pytest
from given import execution
from pypdf import PdfReader

from execlave_reports.errors import ReportsError
from execlave_reports.render.pages import render_html
from execlave_reports.settings_file import settings_from
from execlave_reports.signing import generate_key, load_private_key, verify_folder

LOGO = (
    b'<svg xmlns="http://www.w3.org/2000/svg" width="90" height="20"><text y="15">Acme</text></svg>'
)
EXTENDS = '{% extends "builtin/report.html" %}\n'
OWN = "templates = 'own'"


@pytest.fixture
def write(given, tmp_path):
    """Writes a report from a `[page]` table and the files beside it, and returns its body."""

    def run(page, files, key=None, formats=("json", "html")):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        (tmp_path / "settings.toml").write_text(f"[page]\n{page}")
        data = given(executions=[execution()], settings=tmp_path / "settings.toml")
        data.dataset.write_report(tmp_path / "out", key, formats)
        return json.loads((tmp_path / "out/report.json").read_bytes())

    return run


def test_the_logo_is_signed_and_the_folder_alone_gives_the_page_again(write, given, tmp_path):
    page, out = "size = 'Letter'\nlogo = 'art/Mark.SVG'", tmp_path / "out"
    write(page, {"art/Mark.SVG": LOGO})  # a draft, which the signed report replaces
    generate_key(tmp_path / "key", None)
    body = write(page, {}, load_private_key(tmp_path / "key", str), ("json", "html", "pdf"))
    assert body["settings"]["page"] == {"size": "Letter", "logo": "Mark.SVG", "templates": None}
    assert body["generator"]["ownTemplatesSha256"] is None
    first = PdfReader(out / "report.pdf").pages[0]
    assert first.mediabox[2:] == [612, 792] and "Acme" in first.extract_text()

    (tmp_path / "art/Mark.SVG").unlink()
    session = given(executions=[execution()], settings=settings_from(body["settings"], "")).session
    html = (out / "report.html").read_text("utf-8")
    signer = html.split('<p class="box"><code class="name">')[1][:64]
    assert render_html(session, body, signer, out) == html and b64encode(LOGO).decode() in html

    assert "logo.svg" in verify_folder(out, tmp_path / "key.pub").digests
    (out / "logo.svg").write_bytes(LOGO.replace(b"Acme", b"Other"))
    assert verify_folder(out, tmp_path / "key.pub").exit == 1


def test_a_logo_that_the_user_put_in_a_draft_is_not_deleted(write):
    write("", {})
    with pytest.raises(ReportsError, match="in use for something else"):
        write("", {"out/logo.svg": LOGO})


def test_own_templates_override_a_block_or_a_file(write, given, tmp_path, monkeypatch):
    files = {
        "own/report.html": EXTENDS + "{% block limits %}{{ super() }}Our note{% endblock %}",
        "own/sections/findings.html": "Our findings",
    }
    body = write(OWN, files)
    html = (tmp_path / "out/report.html").read_text("utf-8")
    digest = body["generator"]["ownTemplatesSha256"]
    assert all(text in html for text in ("Our note", "Our findings", "does not show", digest))
    assert body["settings"]["page"]["templates"] == "own"
    assert tmp_path.name not in json.dumps(body) + html
    changed = write(OWN, {"own/sections/findings.html": "Others"})
    assert changed["generator"]["ownTemplatesSha256"] not in (digest, None)

    monkeypatch.chdir(tmp_path)  # where a folder has the name that the body holds
    session = given(executions=[execution()], settings=settings_from(body["settings"], "")).session
    assert "Our note" not in render_html(session, body, None, tmp_path / "out")


@pytest.mark.parametrize(
    ("template", "message"),
    [
        ("\n{% if %}", "report.html, line 2: Expected an expression"),
        ("\n\n{{ nothing }}", "report.html, line 3: 'nothing' is undefined"),
        ("{{ body.__class__.__mro__ }}", "unsafe"),
        ("{{ body.clear() }}", "unsafe"),
        ("{{ rows('findings', '1; select 2') }}", "line 1: invalid literal"),
        ("{% include '../settings.toml' %}", "settings.toml is not there"),
        (EXTENDS + "{% block sumary %}{% endblock %}", "line 2: .* Did you mean `summary`"),
        (b"caf\xe9", "not UTF-8"),
    ],
)
def test_a_template_error_is_a_message_and_writes_nothing(write, tmp_path, template, message):
    with pytest.raises(ReportsError, match=f"page.templates: .*{message}"):
        write(OWN, {"own/report.html": template})
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("page", "files", "message"),
    [
        ("logo = 'absent.png'", {}, "page.logo: .*absent.png"),
        ("logo = 'a.png'", {"a.png": "words"}, "PNG, JPEG or SVG"),
        ("logo = 'a.svg'", {"a.svg": LOGO + b" " * 2_000_000}, "over 2 MB"),
        ("logo = 'a.png'", {"a.png": b"\x89PNG\r\n\x1a\n"}, "a.png cannot be drawn"),
        ("logo = 'a.svg'", {"a.svg": LOGO[:-3]}, "a.svg cannot be drawn"),
        (OWN, {}, "page.templates: .* folder"),
        (OWN, {"own/reprot.html": ""}, "Add a report.html"),
    ],
)
def test_a_file_that_cannot_be_used_is_named(write, page, files, message):
    with pytest.raises(ReportsError, match=message):
        write(page, files)
