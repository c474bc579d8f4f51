"""What an endpoint's answer means. One that cannot be trusted says nothing about the action."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from execlave_reports.errors import ReportsError
from execlave_reports.scope import parse_instant

CONCLUSIVE = ("success", "error", "timeout")
CLOCK_SKEW = timedelta(minutes=5)
# What `parse_id` refuses in an export. Written down, it would stop every later report.
NO_IDENTIFIER = re.compile(
    r'\s*(\{"|-?(\d([.,]\d+)?[eE]\+\d\d|[1-9]\d{15,}\.0|[1-9]\.\d+E([7-9]|[1-9]\d))\s*$)'
)


@dataclass(frozen=True)
class Answer:
    status: str  # the endpoint's word, or `failed`
    detail: str | None = None
    effect_ref: str | None = None
    observed_at: datetime | None = None

    @property
    def is_conclusive(self) -> bool:
        return self.status in CONCLUSIVE


class _Body(msgspec.Struct, rename="camel"):
    status: Literal["success", "error", "timeout", "pending", "unknown"]
    effect_ref: Annotated[str, Meta(max_length=512)] | None = None
    observed_at: str | None = None
    detail: Annotated[str, Meta(max_length=2000)] | None = None


def failed(reason: str) -> Answer:
    return Answer("failed", reason)


def read_answer(content: bytes, now: datetime) -> Answer:
    try:
        body = msgspec.json.decode(content, type=_Body)
        observed = None if body.observed_at is None else parse_instant(body.observed_at)
    except (ValueError, RecursionError, ReportsError):
        return failed("the answer is not JSON of the expected shape")
    if observed is not None and observed > now + CLOCK_SKEW:
        return failed("observedAt is more than 5 minutes ahead")
    if observed is not None and observed.year < 2000:
        return failed("observedAt is not a believable time")
    if NO_IDENTIFIER.match(body.effect_ref or ""):
        return failed("effectRef is an object or a rounded number")
    return Answer(body.status, body.detail, body.effect_ref, observed)
