"""Makes whole outcomes of ProofLedger's bodies.

As sent, an outcome need have no id and no time. As returned, it has an id and few other fields.
"""

from collections import defaultdict, deque
from collections.abc import Iterator
from itertools import compress, product
from typing import NamedTuple

import msgspec

from execlave_reports.engine.database import Connection
from execlave_reports.engine.sql import sql_file

Cells = tuple[str | None, ...]
Shape = tuple[bool, ...]


class Outcome(NamedTuple):
    id: str
    is_sent: bool
    shared: str
    status: str
    may_change: bool
    cells: list[str | None]


def name_outcomes(connection: Connection) -> None:
    """Runs before copies are settled, which needs an id."""
    connection.execute(sql_file("outcomes/staging/name_sent"))


def complete_outcomes(connection: Connection) -> None:
    """Runs once the copies of outcomes and of runs are settled."""
    connection.execute(sql_file("outcomes/staging/review_conflicts"))
    rows = connection.execute(sql_file("outcomes/staging/twin_candidates")).fetchall()
    twins = msgspec.json.encode(_twins([Outcome(*row) for row in rows])).decode()
    connection.execute(sql_file("outcomes/staging/list_twins"), {"twins": twins})
    connection.execute(sql_file("outcomes/staging/complete"))


def _twins(outcomes: list[Outcome]) -> list[tuple[str, str]]:
    """Pairs by status first. What is left may have moved on since it was sent."""
    named = {o.id: (o.shared, o.status, *o.cells) for o in outcomes if not o.is_sent}
    sent = {o.id: (o.shared, o.status, *o.cells) for o in outcomes if o.is_sent}
    twins = list(_take_pairs(named, sent))
    left = {o.id: (o.shared, None, *o.cells) for o in outcomes if o.id in sent and o.may_change}
    return [*twins, *_take_pairs(named, left)]


def _take_pairs(named: dict[str, Cells], sent: dict[str, Cells]) -> Iterator[tuple[str, str]]:
    """Takes out pairs that agree wherever both have a value, those with most in common first."""
    named_shapes, sent_shapes = _by_shape(named), _by_shape(sent)
    for one, other in sorted(product(named_shapes, sent_shapes), key=_distance):
        common = [a and b for a, b in zip(one, other, strict=True)]
        free: dict[Cells, deque[str]] = defaultdict(deque)
        for named_id in filter(named.__contains__, named_shapes[one]):
            free[tuple(compress(named[named_id], common))].append(named_id)
        for sent_id in filter(sent.__contains__, sent_shapes[other]):
            if agreeing := free.get(tuple(compress(sent[sent_id], common))):
                twin = agreeing.popleft()
                del named[twin], sent[sent_id]
                yield twin, sent_id


def _by_shape(outcomes: dict[str, Cells]) -> dict[Shape, list[str]]:
    shapes: dict[Shape, list[str]] = defaultdict(list)
    for outcome_id, cells in outcomes.items():
        shapes[tuple(cell is not None for cell in cells)].append(outcome_id)
    return shapes


def _distance(shapes: tuple[Shape, Shape]) -> tuple[int, int]:
    pairs = list(zip(*shapes, strict=True))
    return -sum(map(all, pairs)), sum(map(any, pairs))
