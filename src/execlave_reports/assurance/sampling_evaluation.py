"""What a tested sample says about its population."""

from dataclasses import dataclass
from pathlib import Path

from execlave_reports.assurance.sampling_statistics import check_rates, concludes, upper_bound
from execlave_reports.assurance.sampling_workpaper import DRAW, RESULT, Sheet, read_workpaper
from execlave_reports.errors import Exit, ReportsError

FAILS = {"pass": False, "passed": False, "fail": True, "failed": True}


@dataclass(frozen=True)
class Evaluation:
    sample_size: int
    deviations: int
    confidence_pct: float
    tolerable_pct: float
    upper_bound_pct: float  # to one decimal
    ok: bool  # the bound, before rounding, is at most the tolerable rate
    sentence: str

    @property
    def exit(self) -> Exit:
        return Exit.OK if self.ok else Exit.FAILED

    def __bool__(self) -> bool:
        return self.ok


def evaluate_file(path: Path, confidence: float, tolerable: float) -> Evaluation:
    check_rates(confidence, tolerable)
    results = _results(path)
    size, failed = len(results), sum(results)
    bound = upper_bound(failed, size, confidence)
    ok = concludes(failed, size, confidence, tolerable)
    # With more decimals where one would put the bound on the wrong side of the tolerable rate.
    decimals = next((n for n in range(1, 9) if (round(bound, n) <= tolerable) == ok), 9)
    sentence = (
        f"{failed:,} of {size:,} sampled records failed. At {confidence:g}% confidence, the upper "
        f"bound of the population's deviation rate is {bound:.{decimals}f}% (exact binomial). "
        f"That is {'within' if ok else 'above'} the tolerable rate of {tolerable:g}%, so the "
        f"sample {'supports' if ok else 'does not support'} relying on the control."
    )
    return Evaluation(size, failed, confidence, tolerable, round(bound, 1), ok, sentence)


def _results(path: Path) -> list[bool]:
    """True for each record that failed."""
    paper = read_workpaper(path)
    sheets = [sheet for sheet in paper.sheets if RESULT in sheet.header]
    sheets = [sheet for sheet in sheets if {"id", DRAW} & set(sheet.header)] or sheets
    if not sheets:
        raise ReportsError(f"{path} has no column `result`. Add one, with pass or fail in it.")
    sheet = sheets[0]
    if len(sheets) > 1 or sheet.header.count(RESULT) > 1:
        places = " and ".join(each.place for each in sheets)
        raise ReportsError(f"There are several columns `result`, in {places}. Rename all but one.")
    if not sheet.rows:
        raise ReportsError(f"{sheet.place} has no record to evaluate.")
    _check_rows(sheet)
    if paper.drawn not in (None, str(len(sheet.rows))):
        raise ReportsError(
            f"{sheet.place} has {len(sheet.rows):,} records, but its sheet About says that "
            f"{paper.drawn!r} were drawn. Evaluate the sample as it was drawn."
        )
    return [FAILS[sheet.cell(number, RESULT).lower()] for number in sheet.rows]


def _check_rows(sheet: Sheet) -> None:
    if bad := [n for n in sheet.rows if sheet.cell(n, RESULT).lower() not in FAILS]:
        word = sheet.cell(bad[0], RESULT)
        cause = f"the result is {word[:40]!r}" if word else "there is no result"
        more = f" {len(bad):,} rows need that." if bad[1:] else ""
        raise ReportsError(
            f"{sheet.place}, row {bad[0]}: {cause}. Write pass or fail in the column `result`."
            f"{more} A record that could not be tested counts as fail."
        )
    seen: dict[str, int] = {}
    for number in sheet.rows:
        # A spreadsheet may round long ids until they are alike.
        key = sheet.cell(number, DRAW) or sheet.cell(number, "id")
        if key and seen.setdefault(key, number) != number:
            raise ReportsError(
                f"{sheet.place}, row {number}: the record is also in row {seen[key]}. "
                "Keep one row for each."
            )
