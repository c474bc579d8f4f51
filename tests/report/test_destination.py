"""Where a report or a file may be written."""

import pytest

from execlave_reports.errors import ReportsError
from execlave_reports.report.destination import check_request, check_target


@pytest.mark.parametrize("out", ["signed/a", "signed/a/b/c/d", "link/a/b/c", "x/../signed/a/b/c"])
def test_nothing_is_written_inside_a_signed_report(tmp_path, out):
    (tmp_path / "signed/listings").mkdir(parents=True)
    (tmp_path / "signed/report.dsse.json").touch()
    (tmp_path / "link").symlink_to(tmp_path / "signed/listings")
    for check in (check_request, check_target):
        with pytest.raises(ReportsError, match="in a signed report"):
            check(tmp_path / out, ())
        check(tmp_path / "signed/../beside", ())


def test_a_draft_with_litter_is_replaced_and_one_with_other_files_is_not(tmp_path):
    (tmp_path / "listings").mkdir()
    (tmp_path / "report.json").write_text('{"draft": true}')
    for name in ("._report.json", "listings/._queue.csv", "listings/.DS_Store", "Thumbs.db"):
        (tmp_path / name).touch()
    check_request(tmp_path, ())
    (tmp_path / "._mine").mkdir()
    with pytest.raises(ReportsError, match="in use"):
        check_request(tmp_path, ())
