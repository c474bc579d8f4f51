"""Why a time that staging left unread cannot be read."""

import re
from calendar import monthrange

EXAMPLE = "Write it like 2026-09-30T21:30:00Z."
SHAPES = {
    r"\d([.,]\d+)?E[+-]?\d+": "is a number that has been rounded, or is no time since 1970.",
    r"[3-7]\d{4}([.,]\d+)?": "looks like a spreadsheet's day number, which needs a date format.",
    r"-?\d+([.,]\d+)?": "is no count of seconds, milli-, micro- or nanoseconds since 1970, which "
    "has 10, 13, 16 or 19 digits.",
    r"[{\[].*": "is an object or a list with no time in it that can be read.",
    r"\d\d?:[\d:.,]+ ?([AP]M)?": "has no day.",
    r".*\d:\d\d\S*( [AP]M)?[ (\[]+(?![AP]M$|UTC|GMT|Z$)[A-Z][\w/ ]+[)\]]?": "has a time zone's "
    "name where its offset is needed, such as +02:00.",
}
NUMERIC_DAY = re.compile(r"(\d{1,4})[-/. ]+(\d\d?)[-/. ]+(\d{1,4})(?![\d:])(.*)")
CLOCK = re.compile(r"[T, @]+(?:AT )?(\d\d?):(\d\d)(?::(\d\d))?")


def time_cause(value: str) -> str:
    text = value.strip().upper()
    for shape, cause in SHAPES.items():
        if re.fullmatch(shape, text):
            return f"{cause} {EXAMPLE}"
    found = NUMERIC_DAY.fullmatch(text)
    if found is None or not (clock := CLOCK.match(found[4] or " 0:00")):
        return f"is not a time in a form that is known. {EXAMPLE}"
    first, second, third = map(int, found.groups()[:3])
    is_year_first = len(found[1]) == 4
    year = first if is_year_first else third + (2000 if len(found[3]) < 3 else 0)
    readings = [(second, third)] if is_year_first else [(first, second), (second, first)]
    hour, minute, seconds = (int(part or 0) for part in clock.groups())
    if not 1970 <= year <= 2199:
        return f"is not between 1970 and 2199. {EXAMPLE}"
    if not any(1 <= m <= 12 and 1 <= day <= monthrange(year, m)[1] for m, day in readings):
        return f"is a day that the calendar does not have. {EXAMPLE}"
    if hour > (12 if text.endswith(("AM", "PM")) else 23) or max(minute, seconds) > 59:
        return f"is a time that the clock does not have. {EXAMPLE}"
    if is_year_first:
        return f"is not a time in a form that is known. {EXAMPLE}"
    return (
        f"can be read in more than one order of day and month, and its file does not settle which. "
        f'{EXAMPLE} Or set date_order = "day_first" or "month_first" under [input] in a settings '
        "file."
    )
