"""Reads a settings file. A misspelt name is an error that suggests the nearest one."""

import os
import tomllib
from collections.abc import Collection
from decimal import Decimal
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import msgspec
from msgspec import inspect
from msgspec.structs import replace

from execlave_reports.errors import ReportsError
from execlave_reports.kinds import kinds, name_key
from execlave_reports.settings import Settings

# Those that can be evidence for a control, by the names of their blocks in the templates.
SECTIONS = (
    *("breakdown", "daily", "agents", "confirmation_time", "queue", "contradicted", "executions"),
    *("outcomes", "trust", "cost", "chains", "findings", "exceptions", "inputs"),
    *("telemetry", "spend"),
)


def read_settings(given: Settings | str | os.PathLike[str] | None) -> Settings:
    if given is None or isinstance(given, Settings):
        return given or Settings()
    try:
        table = tomllib.loads(Path(given).read_text("utf-8-sig"), parse_float=Decimal)
    except OSError as error:
        raise ReportsError(f"{given}: {error.strerror}. Give --settings a TOML file.") from None
    except UnicodeDecodeError:
        raise ReportsError(f"{given} is not UTF-8 text. Save it as UTF-8.") from None
    except (ValueError, ArithmeticError, RecursionError) as error:  # also from a huge number
        raise ReportsError(f"{given} is not valid TOML: {error}. Correct that line.") from None
    return _with_full_paths(settings_from(table, str(given)), Path(given).parent)


def _with_full_paths(settings: Settings, folder: Path) -> Settings:
    page = settings.page
    logo, templates = (
        path and str((folder / path).resolve()) for path in (page.logo, page.templates)
    )
    return replace(settings, page=replace(page, logo=logo, templates=templates))


def settings_from(table: dict[str, Any], where: str) -> Settings:
    try:
        _check_keys(table, inspect.type_info(Settings), "")
        settings = msgspec.convert(table, Settings)
        _check_names(settings)
    except ValueError as error:
        cause = str(error).replace("`$.", "`").replace(" - at ", " at ").removesuffix(".")
        raise ReportsError(f"{where}: {cause}{'' if cause.endswith('?') else '.'}") from None
    return settings


def _check_keys(value: object, expected: inspect.Type, path: str) -> None:
    if isinstance(expected, inspect.StructType) and isinstance(value, dict):
        fields = {field.encode_name: field.type for field in expected.fields}
        for key, member in value.items():
            _require(key, fields, path)
            _check_keys(member, fields[key], f"{path}{key}.")
    elif isinstance(expected, inspect.DictType) and isinstance(value, dict):
        for key, member in value.items():
            _check_keys(member, expected.value_type, f"{path}{key}.")
    elif isinstance(expected, inspect.CollectionType) and isinstance(value, list):
        for item in value:
            _check_keys(item, expected.item_type, path)


def _check_names(settings: Settings) -> None:
    """The names of sections, kinds, fields and keywords that settings refer to."""
    for control in settings.controls:
        for section in control.sections:
            _require(section, SECTIONS, "controls.sections = ")
    for method in settings.trust.methods:
        _require(method, kinds()["outcomes"].fields["verificationMethod"].words, "trust.methods.")
    for kind, columns in settings.input.columns.items():
        _require(kind, kinds(), "input.columns.")
        fields = kinds()[kind].fields.values()
        paths = [name for field in fields for name in (field.path, field.within) if name]
        for column, target in columns.items():
            if name_key(target) not in map(name_key, paths):
                _require(target, paths, f"input.columns.{kind}.{column} = ")
    for kind, by_field in settings.input.keywords.items():
        _require(kind, kinds(), "input.keywords.")
        keyed = {n: f for n, f in kinds()[kind].fields.items() if f.type in ("keyword", "flag")}
        for name, spellings in by_field.items():
            _require(name, keyed, f"input.keywords.{kind}.")
            for spelling, word in spellings.items():
                words = keyed[name].words or ("true", "false")
                _require(word, words, f"input.keywords.{kind}.{name}.{spelling} = ")


def _require(name: str, known: Collection[str], path: str) -> None:
    if name not in known:
        nearest = get_close_matches(name.lower(), list(known), n=1, cutoff=0)
        hint = f" Did you mean `{nearest[0]}`?" if nearest else ""
        raise ValueError(f"`{path}{name}` is not known.{hint}")
