"""Runs the templates, the user's before ours, where they can change nothing and read no file."""

from collections.abc import Mapping
from difflib import get_close_matches
from traceback import extract_tb
from types import CodeType

from jinja2 import (
    BytecodeCache,
    ChoiceLoader,
    Environment,
    FileSystemLoader,
    FunctionLoader,
    PrefixLoader,
    StrictUndefined,
    TemplateNotFound,
    nodes,
)
from jinja2.bccache import Bucket
from jinja2.sandbox import ImmutableSandboxedEnvironment

from execlave_reports.errors import ReportsError
from execlave_reports.resources import resource

FRAME = "report.html"
_compiled: dict[tuple[str, str], CodeType | None] = {}


class _InMemory(BytecodeCache):
    """A process compiles each text once."""

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.code = _compiled.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket: Bucket) -> None:
        _compiled[bucket.key, bucket.checksum] = bucket.code


def sandbox(own: Mapping[str, bytes]) -> Environment:
    """A file of the user's replaces ours of the same name, which stays under `builtin/`."""
    ours = FileSystemLoader(resource("templates"))
    theirs = FunctionLoader(lambda name: (_text(own, name), name, None) if name in own else None)
    return ImmutableSandboxedEnvironment(
        loader=ChoiceLoader([PrefixLoader({"builtin": ours}), theirs, ours]),
        autoescape=True,
        bytecode_cache=_InMemory(),
        optimized=False,  # each template runs once, so optimising costs more than it saves
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )


def fill(environment: Environment, own: Mapping[str, bytes]) -> str:
    if not own:
        return environment.get_template(FRAME).render()
    try:
        template = environment.get_template(FRAME)
        _check_overrides(environment, own)
        return template.render()
    except ReportsError:
        raise
    except Exception as error:  # a template's expressions can raise anything
        frames = [frame for frame in extract_tb(error.__traceback__) if frame.filename in own]
        where = f"{frames[-1].filename}, line {frames[-1].lineno}: " if frames else ""
        cause = f"{error.name} is not there" if isinstance(error, TemplateNotFound) else str(error)
        raise ReportsError(
            f"page.templates: {where}{cause.removesuffix('.')}. Correct your template."
        ) from None


def _check_overrides(environment: Environment, own: Mapping[str, bytes]) -> None:
    """Jinja passes over a misspelt file or block in silence."""
    if not any((resource("templates") / name).exists() for name in own):
        raise ReportsError(f"page.templates: no file has the name of one of ours. Add a {FRAME}.")
    frame = environment.parse(_text(own, FRAME) if FRAME in own else "")
    if not any(isinstance(node, nodes.Extends) for node in frame.body):
        return
    known = list(environment.get_template(f"builtin/{FRAME}").blocks)
    for node in frame.body:
        if isinstance(node, nodes.Block) and node.name not in known:
            [nearest] = get_close_matches(node.name, known, n=1, cutoff=0)
            raise ReportsError(
                f"page.templates: {FRAME}, line {node.lineno}: there is no block `{node.name}`. "
                f"Did you mean `{nearest}`?"
            )


def _text(own: Mapping[str, bytes], name: str) -> str:
    try:
        return own[name].decode("utf-8-sig")
    except UnicodeDecodeError:
        raise ReportsError(f"page.templates: {name} is not UTF-8 text. Save it as UTF-8.") from None
