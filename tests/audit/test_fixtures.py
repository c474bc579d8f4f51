"""What a release wrote, every later one must verify, recompute and open."""

import gzip
from pathlib import Path

import pytest

from execlave_reports import api

FIXTURES = Path(__file__).parents[1] / "fixtures"
RELEASES = sorted(path.parent.name for path in FIXTURES.glob("*/signer.pub"))


def test_there_is_a_release_and_no_private_key():
    assert RELEASES
    assert not [path for path in FIXTURES.glob("*/*.*") if b"PRIVATE KEY" in path.read_bytes()]


@pytest.mark.parametrize("source", ["exports", "warehouse"])
@pytest.mark.parametrize("release", RELEASES)
def test_a_kept_report_is_recomputed(release, source, tmp_path):
    kept = FIXTURES / release
    records = kept / "exports"
    if source == "warehouse":
        records = tmp_path / "warehouse.duckdb"
        records.write_bytes(gzip.decompress((kept / "warehouse.duckdb.gz").read_bytes()))

    result = api.verify_report(kept / "report", kept / "signer.pub", sources=records)

    assert result.signature.exit == 0
    assert result.signature.report["confirmationCoverage"]["coveragePct"] == 71.4
    # Not the exit code: new figures and new templates leave parts unchecked, which is exit 3.
    assert result.recomputation.differences == []
    assert result.recomputation.inputs == {"missing": [], "changed": [], "new": []}
