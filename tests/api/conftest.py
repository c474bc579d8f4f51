from pathlib import Path

import pytest

import execlave_reports as er

SAMPLE = Path(__file__).parents[2] / "sample_data"


@pytest.fixture(scope="session")
def september():
    return er.load(
        SAMPLE / "exports",
        period="2026-09",
        as_of="2026-10-01T06:00:00Z",
        settings=SAMPLE / "settings.toml",
    )
