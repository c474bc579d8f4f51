import runpy
from pathlib import Path

import nbformat
import pytest

FOLDER = Path(__file__).parents[1] / "notebooks"
executed = runpy.run_path(str(FOLDER / "refresh.py"))["executed"]


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", ())]


def shown(notebook):
    """Text only: a chart's pixels depend on the machine's fonts."""
    return [output.get("text") or output.data["text/plain"] for output in outputs(notebook)]


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.ipynb")), ids=lambda path: path.stem)
def test_a_notebook_runs_and_gives_the_outputs_that_its_text_rests_on(path):
    saved, fresh = nbformat.read(path, as_version=4), executed(path)
    assert shown(fresh) == shown(saved), "Run `make notebook-outputs`, and reread the conclusion."
    for notebook in (saved, fresh):
        assert any("image/png" in output.get("data", ()) for output in outputs(notebook))
    assert saved.cells[-1].source.startswith("## Conclusion")
