"""The PDF: the signature inside it, and what recomputing can say of it."""

import os
import re
import shutil
import subprocess
import sys
from io import BytesIO

import matplotlib
import pytest
from given import AS_OF, PERIOD, settings
from pypdf import PdfReader

from execlave_reports import api
from execlave_reports.assurance.pdf_check import (
    is_drawn_alike,
    page_texts,
    says_otherwise,
    spelled_characters,
)
from execlave_reports.render.pdf import redraw_pdf, render_pdf
from execlave_reports.signing import generate_key

OTHER_FONTS = "</style>", "* { font-family: 'Signed Report Serif' !important }</style>"
TABLE = "<p style='margin-top: 3cm'>Backlog <b>{}</b>, total <b>{}</b></p>"


@pytest.fixture(scope="module")
def certificate(tmp_path_factory, key):
    path = tmp_path_factory.mktemp("certificate") / "officer.crt"
    request = ["openssl", "req", "-x509", "-subj", "/CN=Officer", "-key", key, "-out", path]
    subprocess.run(request, check=True)
    return path


@pytest.fixture(scope="module")
def report(tmp_path_factory, exports, key, certificate):
    out = tmp_path_factory.mktemp("pdf") / "report"
    api.load(exports, period=PERIOD, as_of=AS_OF).write_report(out, key, certificate=certificate)
    return out


def redrawn(report, *changes):
    page = (report / "report.html").read_text("utf-8")
    for old, new in changes:
        assert old in page
        page = page.replace(old, new, 1)
    return {"report.pdf": render_pdf(page)}


@pytest.mark.skipif(not shutil.which("pdfsig"), reason="needs pdfsig")
def test_pdfsig_validates_the_signature(report, tmp_path):
    def pdfsig(path):  # It exits 0 on a mismatch too.
        return subprocess.run(["pdfsig", "-nocert", path], capture_output=True, text=True).stdout

    said = pdfsig(report / "report.pdf")
    assert "Signature is Valid" in said
    assert "Total document signed" in said
    assert "ETSI.CAdES.detached" in said
    assert "Common Name: Officer" in said

    changed = re.sub(rb"^%PDF-1\.\d", b"%PDF-1.3", (report / "report.pdf").read_bytes())
    (tmp_path / "changed.pdf").write_bytes(changed)
    assert "Digest Mismatch" in pdfsig(tmp_path / "changed.pdf")


def test_a_pdf_with_a_signature_inside_passes(report, recompute):
    result = recompute(report)
    assert (result["exitCode"], result["said"]) == (0, "The pages state those figures.")


def test_a_changed_number_is_named_even_in_other_fonts(report, forge, recompute):
    result = recompute(forge(report, files=redrawn(report, (">71.4%", ">97.4%"), OTHER_FONTS)))
    signed, recomputed = result["named"]["report.pdf"]
    assert (result["exitCode"], "97.4%" in signed, "71.4%" in recomputed) == (1, True, True)


def test_the_machines_fonts_do_not_matter(report, exports, key, trust, recompute, tmp_path):
    config, out = tmp_path / "fonts.conf", tmp_path / "report"
    # Matplotlib brings DejaVu to every system. Its list of fonts is made afresh too.
    dejavu = f"{matplotlib.get_data_path()}/fonts/ttf"
    config.write_text(
        f"<fontconfig><dir>{dejavu}</dir><cachedir>{tmp_path}</cachedir></fontconfig>"
    )
    env = os.environ | {"FONTCONFIG_FILE": str(config), "MPLCONFIGDIR": str(tmp_path)}

    def elsewhere(*args):
        command = [sys.executable, "-c", "from execlave_reports.cli import main; main()", *args]
        return subprocess.run(
            command, env=env, stdout=subprocess.PIPE, text=True, check=True
        ).stdout

    elsewhere("report", exports, "--period", PERIOD, "--as-of", AS_OF, "--key", key, "--out", out)
    result = recompute(out)
    assert (result["exitCode"], result["said"]) == (0, "The pages state those figures.")
    assert result["said"] in elsewhere("verify", report, "--trust", trust, "--source", exports)


def test_latin_greek_and_cyrillic_need_no_font_of_the_machine(report):
    text = "Łódź Việt Αθήνα Київ −1 → € ₹"
    styles = f"{text} <b>{text}</b> <i>{text} <b>{text}</b></i> <code>{text}</code>"
    more = "<h2", f"<p>{styles}</p><p class='lead'>{styles}</p><h2"
    pages = PdfReader(BytesIO(redrawn(report, more)["report.pdf"])).pages
    fonts = {font["/BaseFont"] for page in pages for font in page["/Resources"]["/Font"].values()}
    assert {name.partition("+")[2][:13] for name in fonts} == {"Signed-Report"}


def test_a_pdf_set_in_other_fonts_is_neither_a_failure_nor_a_pass(report, forge, recompute):
    result = recompute(forge(report, files=redrawn(report, OTHER_FONTS)))
    assert (result["exitCode"], result["named"]) == (3, {})
    assert "the fonts differ" in result["said"]


def test_a_file_that_is_no_pdf(report, forge, recompute):
    result = recompute(forge(report, files={"report.pdf": b"%PDF-1.7 and no more"}))
    assert result["named"] == {"report.pdf": ("unreadable", "a PDF")}


@pytest.mark.parametrize("numbers", [("7", "−1"), ("1", "7"), ("−1", "8")])
def test_swapped_and_changed_numbers_and_signs(numbers):
    true, false = (page_texts(render_pdf(TABLE.format(*n)), ()) for n in (("−1", "7"), numbers))
    assert says_otherwise(false, true)


def test_the_right_text_under_a_wrong_picture_is_not_drawn_alike():
    page = TABLE.format(1, 7)
    true, painted = render_pdf(page), render_pdf(f"<style>b {{ background: #000 }}</style>{page}")
    assert page_texts(painted, ()) == page_texts(true, ()) == ["backlog1,total7"]
    assert not is_drawn_alike(painted, true)


def test_a_certificate_that_cannot_serve(cli, exports, key, certificate, tmp_path):
    generate_key(tmp_path / "other", None)
    for options, message in (
        (("--key", tmp_path / "other", "--certificate", certificate), "no certificate for the key"),
        (("--key", key, "--certificate", key), "no PEM certificate"),
        (("--key", key, "--certificate", certificate, "--format", "html"), "the format pdf"),
    ):
        done = cli("report", exports, "--out", tmp_path / "out", *options)
        assert (done.code, message in done.err, (tmp_path / "out").exists()) == (2, True, False)


def test_a_pdf_is_redrawn_with_the_signers_spelling(write, exports, forge, recompute):
    report = write(exports, settings=settings("organization.name = 'Acme Ω'"))
    pdf, _ = redraw_pdf((report / "report.html").read_text("utf-8"), {"Ω"})  # had it no font
    assert "[U+03A9]" in PdfReader(BytesIO(pdf)).pages[0].extract_text()
    assert recompute(forge(report, files={"report.pdf": pdf}))["exitCode"] == 0


def test_what_is_spelled_is_redrawn_alike():
    page = TABLE.format("\U00050001", 7)
    pdf = render_pdf(page)
    assert redraw_pdf(page, spelled_characters(pdf)) == (pdf, True)


def test_a_font_that_only_the_signer_had_does_not_garble_the_other_text():
    page = "<body style='font-family: Signed Report Serif'>" + TABLE.format("\U00050001", "effect")
    pdf, is_whole = redraw_pdf(page, set())
    assert (page_texts(pdf, ()), is_whole) == (["backlog,totaleffect"], False)


def test_a_pdf_cannot_ask_for_its_figures_to_be_spelled():
    page = TABLE.format("−1", 7)
    assert redraw_pdf(page, set("−17")) == (render_pdf(page), True)
