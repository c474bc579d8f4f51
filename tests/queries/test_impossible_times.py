"""A time that is given to the second stands for any moment of that second."""

from given import SAMPLES, resolution, unconfirmed

# The trace, when the effect was observed, when that was recorded, and whether it is impossible.
CASES = [
    ("00:00.250", "00:00", "00:03", False),
    ("00:00.999", "00:00", "00:03", False),
    ("00:00", "00:00.250", "00:03", False),
    ("00:00.250", "00:00.100", "00:03", True),
    ("00:01", "00:00", "00:03", True),
    ("00:01", "00:00.900", "00:03", True),
    ("00:00", "05:00.900", "00:00", False),
    ("00:00", "05:01", "00:00", True),
    ("00:00", "05:00.900", "00:00.100", True),
]


def test_only_what_no_moment_of_the_second_allows_is_impossible(given):
    traces, resolutions = [], []
    for number, case in enumerate(CASES):
        acted, observed, recorded = (f"2026-09-15T12:{time}Z" for time in case[:3])
        traces.append(unconfirmed(f"t{number}", at=acted))
        resolutions.append(resolution(f"t{number}", at=observed, recorded=recorded))
    found = given(traces=traces, resolutions=resolutions).found("impossible_time")
    assert found == [f"t{number}" for number, case in enumerate(CASES) if case[3]]


def test_a_callback_in_the_second_of_its_action(given):
    found = given(SAMPLES / "faults" / "same-second-resolution")
    assert (found.one("coverage")["confirmed"], found.found("impossible_time")) == (1, [])
