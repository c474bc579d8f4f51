"""Which of a report's sections are evidence for which controls."""

import tomllib
from collections.abc import Mapping, Sequence
from typing import Any

from execlave_reports.resources import resource

Control = Mapping[str, Any]
Heading = tuple[str, str]  # anchor and title


def control_groups(
    own: Sequence[Control], headings: Sequence[Heading]
) -> list[tuple[tuple[Heading, ...], list[Control]]]:
    """Our controls and then the user's, under those of their sections that the report has."""
    ours = tomllib.loads(resource("templates/controls.toml").read_text("utf-8"))["controls"]
    groups: dict[tuple[Heading, ...], list[Control]] = {}
    for control in (*ours, *own):
        anchors = {name.replace("_", "-") for name in control["sections"]}
        if present := tuple(heading for heading in headings if heading[0] in anchors):
            groups.setdefault(present, []).append(control)
    return list(groups.items())
