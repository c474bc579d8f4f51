"""Where telemetry keeps a dimension. A converter's `places` say how each is read."""

import re
from collections.abc import Mapping

from execlave_reports.engine.sql import identifier, literal
from execlave_reports.ingest.table import dimension_column

HOLDER = re.compile(r"^(metadata\.)?((?P<resource>resource(\.?[aA]ttributes)?\.)|attributes\.)?")
# What instrumentation puts before a key of the user's metadata.
METADATA = (
    *("metadata.", "langfuse.observation.metadata.", "langfuse.trace.metadata."),
    *("langfuse.metadata.", "ai.telemetry.metadata.", "traceloop.association.properties."),
)


def with_dimensions(select: str, dimensions: Mapping[str, str], reads: Mapping[str, str]) -> str:
    """Puts a column for each dimension in the place of `{dimensions},`."""
    columns = (
        f"{_lookup(path.strip(), reads)} as {identifier(dimension_column(name))},"
        for name, path in dimensions.items()
    )
    return select.replace("{dimensions},", " ".join(columns))


def _lookup(path: str, reads: Mapping[str, str]) -> str:
    key, holder = HOLDER.sub("", path), HOLDER.match(path)
    places = [("attribute", path)]
    if not (holder and holder["resource"]):
        if path.startswith("metadata."):
            places += [("metadata", key), *(("attribute", start + key) for start in METADATA)]
        places += [("attribute", key), ("metadata", key)]
    places += [("resource", path), ("resource", key)]
    found = (reads[place].format(name=literal(name)) for place, name in dict.fromkeys(places))
    return f"coalesce({', '.join(found)})"
