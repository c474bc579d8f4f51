"""The verifier for a browser: one file, the same bytes for everyone who has this version."""

import base64
import hashlib
from string import Template

from execlave_reports import __version__
from execlave_reports.resources import resource

# Each may use those before it as it loads.
SCRIPTS = (
    *("reading", "keys", "envelope", "report", "links", "series"),
    *("zip", "folders", "verdict", "page"),
)


def verifier_html() -> str:
    script = "\n".join(['"use strict";', *(_read(f"{name}.js") for name in SCRIPTS)])
    style = _read("page.css")
    return Template(_read("page.html")).substitute(
        script=script,
        script_hash=_policy_hash(script),
        style=style,
        style_hash=_policy_hash(style),
        version=__version__,
    )


def _read(name: str) -> str:
    return resource(f"templates/verifier/{name}").read_text("utf-8")


def _policy_hash(text: str) -> str:
    """The page's Content Security Policy allows this very text, and nothing else."""
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
