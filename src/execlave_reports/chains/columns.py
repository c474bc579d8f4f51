"""Which fields of an event are kept, and the statement that makes a stored row of them."""

import json
from collections.abc import Sequence

from msgspec import UnsetType

from execlave_reports.engine.sql import literal, sql_file
from execlave_reports.settings import Recipe


class KeptColumns:
    def __init__(self, recipe: Recipe, with_digests: bool) -> None:
        self._recipe = recipe
        self._names: dict[tuple[tuple[str, ...], str], str] = {}
        self.insert = self._insert(with_digests)
        self.fields = tuple(keys for keys, _ in self._names)

    def _insert(self, with_digests: bool) -> str:
        recipe = self._recipe
        chains = ", ".join(map(self._joined, recipe.chain))
        closing = ", ".join(map(literal, recipe.closing_events))
        pinned = (recipe.pinned or recipe.unprotected) if with_digests else ()
        members = ", ".join(map(self._member, pinned))
        event_type = self._text(recipe.event_type)
        parts = {
            "id_sql": self._text(recipe.id),
            "hash_sql": self._text(recipe.hash),
            "link_sql": self._text(recipe.link),
            "sequence_sql": self._text(recipe.sequence),
            "time_sql": self._text(recipe.time),
            "type_sql": event_type,
            "subject_sql": self._text(recipe.subject),
            "organization_sql": self._text(recipe.organization),
            "agent_sql": self._text("agentId"),
            "chain_sql": f"coalesce({chains}, '(unnamed)')" if chains else "null",
            "closes_sql": f"coalesce({event_type} in ({closing}), false)" if closing else "null",
            "digest_sql": f"sha256(json_array({members})::varchar)" if members else "''",
        }
        types = {"row": "bigint"} | dict.fromkeys(("recipe", "content", "cause"), "varchar")
        types |= {name: sql_type for (_, sql_type), name in self._names.items()}
        return sql_file("chains/store_events").format(
            **parts,
            list_types=", ".join(f"{name} := '{sql_type}[]'" for name, sql_type in types.items()),
            unnested=", ".join(f"unnest({name}) as {name}" for name in types),
            missing_hash=literal(json.dumps([recipe.hash, "missing"])),
            genesis=", ".join(map(literal, recipe.genesis)),
        )

    def _column(self, keys: Sequence[str], sql_type: str) -> str:
        return self._names.setdefault((tuple(keys), sql_type), f"field_{len(self._names)}")

    def _text(self, path: str | UnsetType | None) -> str:
        return self._column(path.split("/"), "varchar") if path else "null::varchar"

    def _joined(self, paths: Sequence[str]) -> str:
        texts = ", ".join(map(self._text, paths))
        return f"nullif({texts}, '')" if len(paths) == 1 else f"nullif(concat_ws('/', {texts}), '')"

    def _member(self, name: str) -> str:
        """Signed pins hold digests of this spelling, so it must never change."""
        r = self._recipe
        is_text = name in (r.id, r.hash, r.link, r.time, r.event_type, r.payload_hash)
        if is_text or any(name in names for names in r.chain):
            return self._column([name], "varchar")
        return f"json_normalize({self._column([name], 'json')})::json"
