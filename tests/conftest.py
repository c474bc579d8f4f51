from dataclasses import dataclass

import pytest
from given import AS_OF, PERIOD, Given, write_records

from execlave_reports import api
from execlave_reports.cli import main
from execlave_reports.kinds import kinds


@dataclass
class Result:
    code: int
    out: str
    err: str


@pytest.fixture
def cli(capsys):
    """Runs the command line in this process. A traceback fails the test."""

    def run(*args):
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main([str(arg) for arg in args])
        return Result(int(stop.value.code or 0), *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def given(tmp_path_factory):
    """`given(traces=[...], resolutions=[...], agent="a")` loads a JSON Lines file for each kind.

    Positional arguments are further sources. Other keywords go to `api.load`.
    """

    def load(*sources, period=PERIOD, as_of=AS_OF, **options):
        folder = tmp_path_factory.mktemp("given")
        files = [
            f"{kind}={write_records(folder / f'{kind}.jsonl', options.pop(kind))}"
            for kind in kinds()
            if kind in options
        ]
        return Given(api.load(*files, *sources, period=period, as_of=as_of, **options))

    return load
