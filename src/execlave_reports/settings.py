"""The settings file. Every setting has a default, and all of them are signed into the report."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta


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


class Settings(Section, frozen=True):
    organization: Organization = Organization()
    input: Input = Input()
