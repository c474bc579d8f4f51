"""The recipes in force, and which of them fit an export."""

from collections.abc import Collection
from functools import cache

import msgspec

from execlave_reports.errors import ReportsError
from execlave_reports.resources import resource
from execlave_reports.settings import Recipe, Settings

Recipes = dict[str, Recipe]


@cache
def _built_in() -> Recipes:
    return msgspec.toml.decode(resource("queries/schema/recipes.toml").read_bytes(), type=Recipes)


def recipes(settings: Settings) -> Recipes:
    """The user's own come first."""
    own = settings.chains.recipes
    if taken := own.keys() & {*_built_in(), "unknown"}:
        raise ReportsError(f"The recipe name {min(taken)!r} is taken. Give yours another name.")
    known = own | _built_in()
    forced = settings.chains.recipe
    if forced is not None and forced not in known:
        raise ReportsError(f"There is no recipe {forced!r}. The recipes are {', '.join(known)}.")
    return known


def fitting(settings: Settings, keys: Collection[str]) -> Recipes:
    """The recipes to try on events with these keys. The first says where ids and links stand."""
    known = recipes(settings)
    found = {name: r for name, r in known.items() if set(r.recognised_by) <= set(keys)}
    forced = settings.chains.recipe
    if not found:
        return found
    if forced is None:
        # A match on some other hash field says nothing about the hash that the links use.
        first = next(iter(found.values()))
        return {n: r for n, r in found.items() if (r.hash, r.link) == (first.hash, first.link)}
    if forced not in found:
        raise ReportsError(
            f"The recipe {forced} needs {' and '.join(known[forced].recognised_by)}, but these "
            f"events are shaped for {next(iter(found))}. Leave --recipe out."
        )
    return {forced: msgspec.structs.replace(known[forced], is_guess=False)}


def hashed_time(written: object, recipe: Recipe) -> object:
    """Some writers hash one spelling of UTC, and export another."""
    if recipe.utc_as and isinstance(written, str) and written.endswith("Z"):
        return written[:-1] + recipe.utc_as
    return written
