"""A report signs how its files were read, so a warehouse remembers the settings of every load."""

from collections.abc import Callable, Mapping
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from execlave_reports.errors import ReportsError
from execlave_reports.kinds import name_key
from execlave_reports.settings import Input, Settings, Tool


def to_remember(settings: Settings) -> str:
    reading = {"input": settings.input, "chains": {"recipes": settings.chains.recipes}}
    tools = {name: replace(tool, reads=False) for name, tool in read_tools(settings.tools).items()}
    kept = {"tools": tools, "dimensions": settings.dimensions}
    return msgspec.json.encode(reading | {key: own for key, own in kept.items() if own}).decode()


def with_remembered(given: Settings, earlier: Settings) -> Settings:
    """Both sets together. If they contradict each other, none could read all the files again."""
    reading = _joined(_stated(earlier.input), _stated(given.input), "input", name_key)
    recipes = _joined(earlier.chains.recipes, given.chains.recipes, "chains.recipes", str)
    chains = replace(given.chains, recipes=recipes)
    tools, dimensions = _tools(given, earlier), earlier.dimensions | given.dimensions
    return replace(given, input=Input(**reading), chains=chains, tools=tools, dimensions=dimensions)


def check_dimensions_held(given: Settings, earlier: Settings) -> None:
    """The records in a warehouse would all seem to lack a dimension that it did not keep."""
    for name, path in given.dimensions.items():
        if earlier.dimensions.get(name) != path:
            held = ", ".join(f'{own} = "{field}"' for own, field in earlier.dimensions.items())
            raise ReportsError(
                f'The warehouse was not loaded with the dimension {name} = "{path}", so it did not '
                f"keep that field. It has {held or 'no dimensions'}. Leave that setting out, or "
                "load the exports into a new warehouse with it."
            )


def read_tools(tools: Mapping[str, Tool]) -> dict[str, Tool]:
    """The entries that read a call's result."""
    return {name: tool for name, tool in tools.items() if tool.reference or tool.status}


def reading_of(tool: Tool) -> tuple[str | None, str | None, frozenset[str]]:
    return tool.reference, tool.status, frozenset(word.strip().lower() for word in tool.failed)


def other_reading(name: str) -> ReportsError:
    return ReportsError(
        f"The warehouse was loaded with other values of reference, status or failed for the tool "
        f"{name!r}, and it stores no results to read again. Leave those settings out, or load the "
        "telemetry into a new warehouse with them."
    )


def _tools(given: Settings, earlier: Settings) -> dict[str, Tool]:
    tools = dict(given.tools)
    for name, held in earlier.tools.items():
        own = tools.get(name, Tool())
        if own.reference not in (None, held.reference) or (
            own.status and reading_of(own)[1:] != reading_of(held)[1:]
        ):
            raise other_reading(name)
        tools[name] = replace(held, reads=own.reads)
    return tools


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
