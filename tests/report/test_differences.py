"""Comparing two bodies finds each changed value, however much around it is the same."""

import random
from copy import deepcopy

import pytest

from execlave_reports.report.differences import ABSENT, differences


@pytest.mark.parametrize("seed", range(20))
def test_exactly_the_changed_values_are_found(seed):
    chance = random.Random(seed)
    first = {"s": {"rows": [{"agentId": f"a{n}", "in": {"n": 1}} for n in range(30)]}}
    second, expected = deepcopy(first), set()
    for row in chance.sample(second["s"]["rows"], chance.randrange(4)):
        row["in"]["n"] = chance.choice([True, 2, None, "1"])
        expected.add((f"s.rows[{row['agentId']}].in.n", "1", repr(row["in"]["n"])))
    if seed % 2:
        chance.shuffle(second["s"]["rows"])
        second["s"]["new"] = 0
        expected.add(("s.new", repr(ABSENT), "0"))
    found = differences(first, second, ())
    assert {(each.key, repr(each.first), repr(each.second)) for each in found} == expected
