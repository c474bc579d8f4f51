"""The fast pass over audit events, as SQL built from a recipe."""

import json
from collections.abc import Sequence

from execlave_reports.engine.sql import literal, sql_file
from execlave_reports.ingest.formats.json_lines import SPLUNK, read_objects
from execlave_reports.ingest.limits import NESTING
from execlave_reports.ingest.table import Table
from execlave_reports.settings import Recipe


class FastPass:
    def __init__(self, name: str, recipe: Recipe) -> None:
        self._name = name
        self._recipe = recipe
        # Fields that are text by nature are read as text, which spares unquoting them.
        texts = (recipe.id, recipe.hash, recipe.link, recipe.time, recipe.event_type)
        self._texts = {
            *texts,
            recipe.payload_hash,
            *(name for names in recipe.chain for name in names),
        }
        self._types: dict[str, str] = {}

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
            "chain_sql": f"coalesce({', '.join(chains)}, '(unnamed)')" if chains else "null",
            "reproduces": self._reproduces(),
            "closes_sql": f"coalesce(list_contains([{closing}], event_type), false)"
            if closing
            else "null",
            "fields_digest": f"sha256(json_array({', '.join(pinned)})::varchar)"
            if with_digests and pinned
            else "''",
        }
        return sql_file("chains/stage_events").format(
            **parts,
            source=read_objects(tables),
            nesting=NESTING,
            record_sql="try((line ->> 'event')::json)" if tables[0].layout == SPLUNK else "line",
            values=", ".join(f"{sql} as {name}" for name, sql in values.items()),
            key_count=" + ".join(f"({self._cell(name)} is not null)::int" for name in self._types),
            structure=literal(json.dumps(self._types)),
            file_ids=", ".join(str(table.file_id) for table in tables),
            missing_hash=literal(json.dumps([recipe.hash, "missing"])),
            genesis=", ".join(map(literal, recipe.genesis)),
            recipe_name=literal(self._name),
        )

    def _cell(self, name: str) -> str:
        self._types[name] = "varchar" if name in self._texts else "json"
        return f"cells[{literal(name)}]"

    def _text(self, path: str | None) -> str:
        if path is None:
            return "null::varchar"
        name, _, inner = path.partition("/")
        cell = self._cell(name)
        if inner:
            may_hold = f"contains({cell}, {literal(inner.partition('/')[0])})"
            return f"if({may_hold}, try({cell} ->> {literal('/' + inner)}), null)"
        return cell if name in self._texts else f"({cell} ->> '$')"

    def _joined(self, names: Sequence[str]) -> str:
        if len(names) == 1:
            return f"nullif({self._text(names[0])}, '')"
        return f"nullif(concat_ws('/', {', '.join(map(self._text, names))}), '')"

    def _reproduces(self) -> str:
        recipe = self._recipe
        if recipe.hashed:
            members = ", ".join(f"{literal(n)}, {self._member(n)}" for n in sorted(recipe.hashed))
            compact = f"json_object({members})::varchar"
        else:
            without_hash = f"json_remove(record, {literal('$.' + json.dumps(recipe.hash))})"
            compact = f"json_normalize({without_hash})::varchar"
        checks = [f"sha256({self._spelled(compact)}) = stated_hash"]
        # Text that is also valid JSON may have been a number or an object in the export.
        checks += [f"not json_valid({self._cell(n)})" for n in recipe.hashed if n in self._texts]
        if recipe.payload and recipe.payload_hash:
            payload = self._spelled(f"json_normalize({self._cell(recipe.payload)})::varchar")
            checks.append(f"sha256({payload}) = {self._cell(recipe.payload_hash)}")
        if recipe.hashed:  # an object that is not hashed could hide a repeated key
            hashed = [n for n in (*recipe.hashed, recipe.payload) if n and n not in self._texts]
            inner = "".join(f" + coalesce(braces({self._cell(name)}), 0)" for name in hashed)
            checks.append(f"braces(record) = 1{inner}")
        if recipe.serialiser == "jcs":  # a long integer may be beyond what RFC 8785 can spell
            checks.append(r"not regexp_matches(record, '[:,\[]\s*-?\d{16}')")
        return " and ".join(checks)

    def _member(self, name: str) -> str:
        cell = self._cell(name)
        return cell if name in self._texts else f"json_normalize({cell})::json"

    def _spelled(self, compact: str) -> str:
        return f"spaced({compact})" if self._recipe.serialiser == "python" else compact
