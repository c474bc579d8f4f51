from dataclasses import dataclass

import pytest

from execlave_reports.cli import main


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
