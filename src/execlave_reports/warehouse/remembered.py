"""A report signs how its files were read, so a warehouse remembers the settings of every load."""

from collections.abc import Callable
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from execlave_reports.errors import ReportsError
from execlave_reports.kinds import name_key
from execlave_reports.settings import Input, Settings


def to_remember(settings: Settings) -> str:
    reading = {"input": settings.input, "chains": {"recipes": settings.chains.recipes}}
    return msgspec.json.encode(reading).decode()


def with_remembered(given: Settings, earlier: Settings) -> Settings:
    """Both sets together. If they contradict each other, none could read all the files again."""
    reading = _joined(_stated(earlier.input), _stated(given.input), "input", name_key)
    recipes = _joined(earlier.chains.recipes, given.chains.recipes, "chains.recipes", str)
    return replace(given, input=Input(**reading), chains=replace(given.chains, recipes=recipes))


def _stated(reading: Input) -> dict[str, Any]:
    return {
        name: value for name, value in asdict(reading).items() if value != getattr(Input(), name)
    }


def _joined(earlier: Any, given: Any, path: str, key: Callable[[str], str]) -> Any:
    if earlier == given:
        return given
    if path == "input.ignore":
        return tuple(dict.fromkeys((*earlier, *given)))
    if isinstance(given, dict):
        held = {key(name): value for name, value in earlier.items()}
        return earlier | {
            name: _joined(held.get(key(name), value), value, f"{path}.{name}", key)
            for name, value in given.items()
        }
    raise ReportsError(
        f"The warehouse was loaded with another value of `{path}`. Leave that setting out, "
        "or load the exports into a new warehouse."
    )
