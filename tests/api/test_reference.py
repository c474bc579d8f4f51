import runpy
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"


def test_the_reference_is_what_the_headers_say_now():
    is_current = runpy.run_path(str(DOCS / "python_reference.py"))["page"]() == (
        DOCS / "python.md"
    ).read_text("utf-8")
    assert is_current, "docs/python.md is stale. Run `make docs`."
