"""DuckDB takes a JSON number's text from a float. A large amount is read again, digit for digit."""

import json
from collections.abc import Iterator, Sequence

from execlave_reports.engine.sql import literal, sql_file
from execlave_reports.ingest.formats.json_lines import json_options
from execlave_reports.ingest.names import Names, column_key, field_keys
from execlave_reports.ingest.stage.reading import Bench, Reading
from execlave_reports.kinds import Field, Kind, kinds

# Below this, a float holds all twelve places.
LARGE = 1000


def restore_digits(bench: Bench, readings: Sequence[Reading]) -> None:
    for kind in kinds().values():
        own = {
            r.file_id: r.table for r in readings if (r.kind, r.table.format) == (kind.name, "json")
        }
        for field in (f for f in kind.fields.values() if own and f.type == "amount"):
            # These are large more often than not. A duration is in no figure, and tokens are whole.
            needs_places = field.least is not None and not field.name.endswith("Tokens")
            least = LARGE if needs_places else LARGE**3
            is_large = f"abs({field.column}) >= {least}"
            large = f"select distinct file_id from stored.{kind.name} where {is_large}"
            for (file_id,) in bench.connection.execute(large).fetchall():
                table = own.get(file_id)
                for steps in _places(kind, field, table.columns, bench.names) if table else ():
                    structure: object = "decimal(26, 12)"
                    for step in reversed(steps):
                        structure = {step: structure}
                    bench.connection.execute(
                        sql_file("staging/restore_digits").format(
                            kind=kind.name,
                            amount=field.column,
                            file_id=file_id,
                            source=f"read_json_objects({json_options([own[file_id]])})",
                            number=f"from_json(json, {literal(json.dumps(structure))})"
                            + "".join(f"[{literal(step)}]" for step in steps),
                        )
                    )


def _places(kind: Kind, field: Field, columns: Sequence[str], names: Names) -> Iterator[list[str]]:
    keys = field_keys(field)
    for column in columns:
        if names.key(kind, column) in keys:
            yield [column]
        for nested in names.nested(kind.name):
            if nested.key in keys and nested.root == column_key(column):
                yield [column, *nested.steps]
