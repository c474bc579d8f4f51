"""Every setting, with its default. All of them are signed into the report."""

import re
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import UNSET, Meta, UnsetType

from execlave_reports.dimensions import check_dimensions
from execlave_reports.kinds import composed

Score = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]
Count = Annotated[int, Meta(ge=0, le=10**15)]
Text = Annotated[str, Meta(pattern=r"\S")]


class Section(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Organization(Section, frozen=True):
    name: str | None = None
    confirmation_window_hours: Annotated[int, Meta(ge=1, le=8760)] = 24


class Input(Section, frozen=True):
    date_order: Literal["day_first", "month_first"] | None = None
    decimal_mark: Literal["point", "comma"] | None = None
    encoding: str = "utf-8"
    columns: dict[str, dict[str, str]] = {}
    keywords: dict[str, dict[str, dict[str, str]]] = {}
    ignore: tuple[str, ...] = ()  # patterns for files that are signed as passed over, unread


class Steps(Section, frozen=True):
    success: Score | None = None
    failure: Score | None = None


class Trust(Section, frozen=True):
    start: Score = 100
    minimum: Score = 0
    maximum: Score = 100
    approval: Score = 2
    rejection: Score = -8
    success: Score = 2
    failure: Score = -8
    methods: dict[str, Steps] = {}

    def __post_init__(self) -> None:
        if not self.minimum <= self.start <= self.maximum:
            raise ValueError("start must lie between minimum and maximum")


class AgentLimits(Section, frozen=True):
    min_coverage_pct: Decimal | None = None
    min_evidenced_pct: Decimal | None = None
    max_backlog: Count | None = None
    max_aged: Count | None = None
    max_incidents: Count | None = None
    max_contradicted: Count | None = None
    max_p95_minutes: Decimal | None = None
    max_needs_settling: Count | None = None
    min_trust_score: Score | None = None
    max_high_findings: Count | None = None

    def __post_init__(self) -> None:
        for name, most in (
            ("min_coverage_pct", 100),
            ("min_evidenced_pct", 100),
            ("max_p95_minutes", 10**9),
        ):
            limit = getattr(self, name)
            if limit is not None and not (limit.is_finite() and 0 <= limit <= most):
                raise ValueError(f"{name} must lie between 0 and {most:,}")
            if limit is not None and not -18 <= int(limit.as_tuple().exponent) <= 9:
                raise ValueError(f"{name} must be a plain number with at most 18 decimal places")


class Thresholds(AgentLimits, frozen=True):
    agents: dict[str, AgentLimits] = {}


class Recipe(Section, frozen=True):
    """Each text names a field of an event. A slash leads into an object."""

    recognised_by: Annotated[tuple[str, ...], Meta(min_length=1)]
    id: str
    hash: str
    link: str
    serialiser: Literal["compact", "python", "jcs"]
    genesis: Annotated[tuple[str, ...], Meta(min_length=1)] = ("",)  # "" stands for null too
    chain: tuple[
        Annotated[tuple[str, ...], Meta(min_length=1)], ...
    ] = ()  # the first that is there
    hashed: tuple[str, ...] = ()  # none: the whole event without its hash
    payload: str | None = None
    payload_hash: str | None = None
    sequence: str | None = None
    time: str = "timestamp"
    event_type: str = "eventType"
    subject: str = "subjectId"
    unprotected: tuple[str, ...] = ()
    pinned: tuple[str, ...] = ()  # none: the unprotected fields
    closing_events: tuple[str, ...] = ()
    is_guess: bool = False  # a chain that it does not fit at all is unchecked, not broken
    # Unless they are set, these stay out of the signed settings, as reports of 0.1.0 lack them.
    organization: str | UnsetType = UNSET
    utc_as: Literal["+00:00"] | UnsetType = UNSET  # what is hashed for the time's closing Z

    def __post_init__(self) -> None:
        if self.hashed and self.link not in self.hashed:
            raise ValueError("hashed must hold the link field, or nothing ties the events together")
        if (self.payload is None) != (self.payload_hash is None):
            raise ValueError("payload and payload_hash go together")
        if self.hashed and self.payload_hash and self.payload_hash not in self.hashed:
            raise ValueError("hashed must hold the payload_hash field")


Gap = Literal[
    "no_events",
    "unknown_recipe",
    "payload_missing",
    "unsafe_integer",
    "unknown_start",
    "rejected_rows",
]


class Chains(Section, frozen=True):
    recipe: str | None = None
    accept_incomplete: tuple[Gap, ...] = ()
    recipes: dict[Annotated[str, Meta(pattern=r"^\w+$")], Recipe] = {}


class AcceptedException(Section, frozen=True):
    id: Text  # a record's id, or a finding's code
    owner: Text
    reason: Text
    expiry: date


class Control(Section, frozen=True):
    framework: Text
    sections: Annotated[tuple[str, ...], Meta(min_length=1)]
    ids: Annotated[dict[str, Text], Meta(min_length=1)]  # each with what it asks for


class System(Section, frozen=True):
    """A system of record: which effects are its own, and what they can vouch for."""

    agents: Annotated[tuple[str, ...], Meta(min_length=1)]
    files: str = "*"  # a pattern for the end of a file's name
    first_day: date | None = None
    last_day: date | None = None
    statuses: dict[str, Literal["success", "failed", "pending"]] = {}
    batches: bool | UnsetType = UNSET  # one reference may stand for several actions

    def __post_init__(self) -> None:
        if self.first_day and self.last_day and self.last_day < self.first_day:
            raise ValueError("last_day is before first_day")


class Tool(Section, frozen=True):
    """What a tool's calls are. In `reference` and `status`, a dot leads into an object."""

    reads: bool = False
    reference: Text | None = None
    status: Text | None = None
    failed: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if (self.status is None) != (not self.failed):
            raise ValueError("status and failed go together")


class Price(Section, frozen=True):
    """USD for a million tokens."""

    input: Decimal
    output: Decimal

    def __post_init__(self) -> None:
        if not all(usd.is_finite() and 0 <= usd <= 1_000_000 for usd in (self.input, self.output)):
            raise ValueError("input and output must lie between 0 and 1,000,000")


class Check(Section, frozen=True):
    """The signer's own rule. Each row of its select is a finding."""

    title: Text
    severity: Literal["high", "medium", "low"]
    sql: Text


class UnrunCheck(Check, frozen=True):
    """A check in someone else's report, which the reader has not agreed to run."""


class Page(Section, frozen=True):
    size: Literal["A4", "Letter"] = "A4"
    logo: Text | None = None
    templates: Text | None = None


class Settings(Section, frozen=True):
    organization: Organization = Organization()
    input: Input = Input()
    trust: Trust = Trust()
    currency_rates: dict[str, Decimal] = {}
    thresholds: Thresholds = Thresholds()
    chains: Chains = Chains()
    exceptions: tuple[AcceptedException, ...] = ()
    controls: tuple[Control, ...] = ()
    page: Page = Page()
    systems: dict[str, System] = {}
    tools: dict[str, Tool] = {}  # by name or pattern
    prices: dict[str, Price] = {}
    checks: dict[str, Check] = {}
    dimensions: dict[str, str] = {}  # each name with the path of its field

    def __post_init__(self) -> None:
        check_dimensions(self.dimensions)
        for currency, rate in self.currency_rates.items():
            if not (rate.is_finite() and Decimal("1e-12") <= rate <= 1_000_000):
                raise ValueError(
                    f"currency_rates.{currency} must be above 0: from 1e-12 to 1,000,000"
                )
        if len({currency.lower() for currency in self.currency_rates}) < len(self.currency_rates):
            raise ValueError("currency_rates names a currency twice")
        for name in self.checks:
            if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]{0,63}", name):
                raise ValueError(
                    f"checks.{name}: a name is a letter, then up to 63 letters, digits, _ or -"
                )
        ids = [composed(exception.id) for exception in self.exceptions]
        if twice := [id for id in set(ids) if ids.count(id) > 1]:
            raise ValueError(f"exceptions names {min(twice)!r} twice")

    def as_signed(self) -> dict[str, Any]:
        """For report.json, where a path would give away the issuer's folders."""
        signed: dict[str, Any] = msgspec.to_builtins(self)
        for key in ("logo", "templates"):
            signed["page"][key] = signed["page"][key] and Path(signed["page"][key]).name
        return signed
