"""What `[dimensions]` may name: a new column of `actions`, and a field that holds no content."""

import re
from collections.abc import Mapping

from execlave_reports.kinds import name_key, snake_case

NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]{0,39}")
# The columns of `actions`, which a test holds to the listing.
COLUMNS = (
    *("recorded_status", "current_outcome", "minutes_to_confirmation", "file", "row", "span_no"),
    *("is_evidenced", "is_confirmed", "is_unevidenced_success", "is_backlog", "is_closed"),
    *("is_resolved", "is_contradicted", "is_overturned", "is_confirmed_failed"),
    *("trace_id", "agent_id", "timestamp", "basis", "acknowledgement_id", "effect_ref"),
    *("environment", "model_name", "span_id", "span_kind", "tool_name", "dimension_values"),
    *("day", "counts_as_evidenced"),  # `publish` adds these
)
# A step that ends in one of these holds content, and so does all that lies under it.
CONTENT = re.compile(
    r"(^|_)(input|output|prompt|completion|message|content|instruction|argument|arg|parameter"
    r"|document|detail|stacktrace|stack|statement|text|body)s?$"
)
# These do only at the end of a path: `gen_ai.response.model` is a label.
LAST_CONTENT = re.compile(r"(^|_)(request|response|result|query|metadata|attribute)s?$")
RESULTS = re.compile(r"(^|\.)(tool_response|llm_re(quest|sponse)|call\.result|response\.object)")


def steps_of(path: str) -> list[str]:
    return path.strip().split(".")


def check_dimensions(dimensions: Mapping[str, str]) -> None:
    taken = {name_key(column): column for column in COLUMNS}
    for name, path in dimensions.items():
        if not NAME.fullmatch(name):
            raise ValueError(
                f"dimensions: {name!r} cannot name a column. Use up to 40 letters, digits and "
                "underscores, and start with a letter"
            )
        if other := taken.get(name_key(name)):
            raise ValueError(
                f"dimensions.{name}: `actions` already has the column {other}. Choose another name"
            )
        taken[name_key(name)] = name
        if not all(map(name_key, steps_of(path))):
            raise ValueError(
                f'dimensions.{name}: {path!r} is no field. Write it like "metadata.team"'
            )
        if _holds_content(path):
            raise ValueError(
                f"dimensions.{name}: {path!r} may hold a prompt or other content, which is never "
                'stored. Name one field with a short label, like "metadata.team"'
            )


def _holds_content(path: str) -> bool:
    steps = [re.sub(r"\W+", "_", snake_case(step)).strip("_") for step in steps_of(path)]
    return (
        any(CONTENT.search(step) or CONTENT.search(name_key(step)) for step in steps)
        or LAST_CONTENT.search(steps[-1]) is not None
        or RESULTS.search(".".join(steps)) is not None
    )
