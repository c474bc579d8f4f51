"""Gaps in the data, as a board member reads them."""

import pytest

from execlave_reports.render.wording import finding_text


@pytest.mark.parametrize(
    ("detail", "text"),
    [
        ("No record on 2026-09-10", "No record on 10 September 2026"),
        (
            "No record from 2026-09-29 to 2026-10-01",
            "No record from 29 September 2026 to 1 October 2026",
        ),
        (
            "No outcomes after 2026-09-02, while other records go on",
            "No outcomes after 2 September 2026, while other records go on",
        ),
        (
            "bot 2026-99-99 has no record after 2026-09-02",
            "bot 2026-99-99 has no record after 2 September 2026",
        ),
        (
            "The last record is from 2026-09-28T12:00:00.000Z, long before as-of",
            "The last record is from 28 September 2026, 12:00 UTC, "
            "long before the date of this report",
        ),
    ],
)
def test_dates_are_spelled_out(detail, text):
    assert finding_text({"code": "gap_in_data", "record_id": "x", "detail": detail}) == text
    assert finding_text({"code": "other", "record_id": "x", "detail": detail}) == detail
