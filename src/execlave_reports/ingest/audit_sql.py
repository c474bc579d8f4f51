"""The fast pass over audit events, as SQL built from a recipe."""

import json
from collections.abc import Sequence

from execlave_reports.ingest.json_lines import SPLUNK, read_objects
from execlave_reports.ingest.limits import NESTING
from execlave_reports.ingest.table import Table
from execlave_reports.settings import Recipe
from execlave_reports.warehouse.sql import literal, sql_file


class FastPass:
    def __init__(self, name: str, recipe: Recipe) -> None:
        self._name = name
        self._recipe = recipe
        self._paths: list[str] = []

    def insert(self, tables: Sequence[Table], with_digests: bool) -> str:
        recipe = self._recipe
        values = {
            "event_id": self._text(recipe.id),
            "stated_hash": self._text(recipe.hash),
            "link": f"coalesce({self._text(recipe.link)}, '')",
            "sequence": self._text(recipe.sequence),
            "moment": self._text(recipe.time),
            "event_type": self._text(recipe.event_type),
            "subject_id": self._text(recipe.subject),
        }
        chains = [self._joined(names) for names in recipe.chain]
        closing = ", ".join(map(literal, recipe.closing_events))
        pinned = [self._member(name) for name in recipe.pinned or recipe.unprotected]
        parts = {
            "chain": f"coalesce({', '.join(chains)}, '(unnamed)')" if chains else "null",
            "reproduces": self._reproduces(),
            "closes_run": f"coalesce(list_contains([{closing}], event_type), false)"
            if closing
            else "null",
            "fields_digest": f"sha256(concat_ws(',', {', '.join(pinned)}))"
            if with_digests and pinned
            else "''",
        }
        top_level = [path for path in self._paths if "/" not in path]
        return sql_file("chains/stage_events").format(
            **parts,
            source=read_objects(tables),
            nesting=NESTING,
            record="try((line ->> 'event')::json)" if tables[0].layout == SPLUNK else "line",
            values=", ".join(f"{sql} as {name}" for name, sql in values.items()),
            key_count=" + ".join(f"({self._json(path)} is not null)::int" for path in top_level),
            pointers=", ".join(literal(f"/{path}") for path in self._paths),
            file_ids=", ".join(str(table.file_id) for table in tables),
            missing_hash=literal(json.dumps([recipe.hash, "missing"])),
            genesis=", ".join(map(literal, recipe.genesis)),
            recipe=literal(self._name),
        )

    def _json(self, path: str) -> str:
        if path not in self._paths:
            self._paths.append(path)
        return f"cells[{self._paths.index(path) + 1}]"

    def _text(self, path: str | None) -> str:
        return f"unquoted({self._json(path)})" if path else "null::varchar"

    def _joined(self, names: Sequence[str]) -> str:
        if len(names) == 1:
            return f"nullif({self._text(names[0])}, '')"
        return f"nullif(concat_ws('/', {', '.join(map(self._text, names))}), '')"

    def _reproduces(self) -> str:
        recipe = self._recipe
        if recipe.hashed:
            members = ", ',' || ".join(
                f"{literal(json.dumps(name) + ':')}, {self._member(name)}"
                for name in sorted(recipe.hashed)
            )
            compact = f"concat('{{', {members}, '}}')"
        else:
            without_hash = f"json_remove(record, {literal('$.' + json.dumps(recipe.hash))})"
            compact = f"json_normalize({without_hash})::varchar"
        checks = [f"sha256({self._spelled(compact)}) = stated_hash"]
        if recipe.payload and recipe.payload_hash:
            payload = self._spelled(f"json_normalize({self._json(recipe.payload)})::varchar")
            checks.append(f"'\"' || sha256({payload}) || '\"' = {self._json(recipe.payload_hash)}")
        if recipe.serialiser == "jcs":  # a long integer may be beyond what RFC 8785 can spell
            checks.append(r"not regexp_matches(record, '[:,\[]\s*-?\d{16}')")
        return " and ".join(checks)

    def _member(self, name: str) -> str:
        cell = self._json(name)
        return (
            f"if(prefix({cell}, '\"'), {cell}, coalesce(json_normalize({cell})::varchar, 'null'))"
        )

    def _spelled(self, compact: str) -> str:
        return f"spaced({compact})" if self._recipe.serialiser == "python" else compact
