"""The PDF: the signature inside it, and what recomputing can say of it."""

import re
import shutil
import subprocess

import pytest
from given import AS_OF, PERIOD

from execlave_reports import api
from execlave_reports.render.pdf import render_pdf
from execlave_reports.report.pdf_check import is_drawn_alike, page_texts, says_otherwise
from execlave_reports.signing import generate_key

OTHER_FONTS = "</style>", "* { font-family: 'DejaVu Serif' !important }</style>"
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


def test_other_fonts_are_neither_a_failure_nor_a_pass(report, forge, recompute):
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
