"""What PDF/A asks of logos and fonts, and that every name can be read."""

import re
import shutil
import subprocess
from base64 import b64encode
from io import BytesIO

import pytest
from given import AS_OF, PERIOD, model_call, outcome, settings, unconfirmed, write_records
from PIL import Image
from pypdf import PdfReader

from execlave_reports.api import load
from execlave_reports.render.pdf import render_pdf
from execlave_reports.signing import generate_key

# Unicode has not assigned these, so no machine's fonts have them.
ONE, OTHER = "\U00050001", "\U00050002"
RED = Image.new("RGB", (8, 8), (255, 0, 0))


def address(kind, content):
    return f"data:image/{kind};base64,{b64encode(content).decode()}"


def encoded(image, kind):
    image.save(out := BytesIO(), kind)
    return out.getvalue()


def svg(inside):
    drawing = f'<svg xmlns="http://www.w3.org/2000/svg" width="200" height="20">{inside}</svg>'
    return address("svg+xml", drawing.encode())


CMYK = address("jpeg", encoded(RED.convert("CMYK"), "jpeg"))
LOGOS = {
    **{mode: address("png", encoded(RED.convert(mode), "png")) for mode in ("RGB", "RGBA", "P")},
    "JPEG": address("jpeg", encoded(RED, "jpeg")),
    "CMYK": CMYK,
    "inside an SVG": svg(f'<image href="{CMYK}" width="8" height="8"/>'),
}


def text_of(pdf):
    return "".join("".join(page.extract_text() for page in pdf.pages).split())


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("archive")
    key, certificate, logo = folder / "key", folder / "crt", folder / "logo.jpg"
    generate_key(key, None)
    request = ["openssl", "req", "-x509", "-subj", "/CN=Officer", "-key", key, "-out", certificate]
    subprocess.run(request, check=True)
    RED.convert("CMYK").save(logo)
    records = {
        "traces": [unconfirmed("t1", agent=f"pay-{ONE}"), unconfirmed("t2", agent=f"pay-{OTHER}")],
        "outcomes": [outcome(run="r1", value=3)],
        "model_calls": [model_call(cost=1, model=f"model-{ONE}")],
    }
    files = [write_records(folder / f"{name}.jsonl", rows) for name, rows in records.items()]
    chosen = settings(f"organization.name = 'Acme {ONE}{OTHER}'\npage.logo = '{logo}'")
    data = load(*files, period=PERIOD, as_of=AS_OF, settings=chosen)
    data.write_report(folder / "out", key, certificate=certificate)
    return folder / "out"


@pytest.mark.parametrize("kind", LOGOS)
def test_a_logo_is_rgb_and_is_not_smoothed(kind):
    pdf = PdfReader(BytesIO(render_pdf(f'<img src="{LOGOS[kind]}">')))
    [logo] = pdf.pages[0].images
    assert logo.image.convert("RGB").getpixel((4, 4)) == pytest.approx((255, 0, 0), abs=3)
    drawn = logo.indirect_reference.get_object()
    assert drawn["/ColorSpace"] == "/DeviceRGB"
    assert not any(part["/Interpolate"].value for part in (drawn, drawn.get("/SMask", drawn)))


def test_a_logo_of_sixteen_bits_keeps_its_grey():
    logo = address("png", encoded(Image.new("I;16", (8, 8), 100 * 257), "png"))
    [drawn] = PdfReader(BytesIO(render_pdf(f'<img src="{logo}">'))).pages[0].images
    assert drawn.image.convert("L").getpixel((4, 4)) == 100


def test_names_that_no_font_has_are_spelled_in_tables_heads_and_charts(report):
    pdf = PdfReader(report / "report.pdf")
    text = text_of(pdf)
    assert ONE not in text and OTHER not in text
    assert all(name in text for name in ("pay-[U+50001]", "pay-[U+50002]", "(1)model-[U+50001]"))
    assert all("Acme [U+50001 U+50002]" in page.extract_text() for page in pdf.pages)
    assert "Unicode" in pdf.pages[0].extract_text()
    assert f"pay-{ONE}" in (report / "report.html").read_text("utf-8")


def test_bookmarks_entities_and_a_logos_text_are_spelled():
    logo = svg(f'<text y="15">{OTHER}</text>')
    pdf = PdfReader(BytesIO(render_pdf(f'<h1>é &#x50001;</h1><img src="{logo}">')))
    assert pdf.outline[0].title == "é [U+50001]"
    assert text_of(pdf).endswith("é[U+50001][U+50002]")


def test_a_right_to_left_label_is_set_below_its_chart():
    pdf = render_pdf('<div><svg height="20"><text y="15">שלום</text></svg></div>')
    assert text_of(PdfReader(BytesIO(pdf))).count("(1)") == 2


def test_no_creation_date_is_stated(report):
    own = render_pdf('<meta name="dcterms.created" content="2026-10-05T00:00:00Z">')
    for pdf in PdfReader(report / "report.pdf"), PdfReader(BytesIO(own)):
        assert pdf.metadata.creation_date is None
        assert b"CreateDate" not in pdf.root_object["/Metadata"].get_data()
    assert "dcterms.created" not in (report / "report.html").read_text("utf-8")


@pytest.mark.skipif(not shutil.which("verapdf"), reason="needs veraPDF")
def test_verapdf_passes_them(report, tmp_path):
    logos = (*LOGOS.values(), svg(f'<text y="15">{ONE}</text>'))
    (tmp_path / "logos.pdf").write_bytes(render_pdf("".join(f'<img src="{at}">' for at in logos)))
    command = ["verapdf", "--flavour", "3b", "--format", "text", "--verbose"]
    files = [report / "report.pdf", tmp_path / "logos.pdf"]
    said = subprocess.run(command + files, capture_output=True, text=True).stdout
    assert re.findall(r"(?m)^(PASS|FAIL)", said) == ["PASS", "PASS"], said
