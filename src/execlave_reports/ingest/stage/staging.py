"""Builds the one statement that types and checks a table of text, from its kind's declaration."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import combinations

from execlave_reports.engine.sql import literal, sql_file
from execlave_reports.ingest.names import Names, column_key
from execlave_reports.ingest.stage.field_values import plainly_typed, typed
from execlave_reports.ingest.stage.reading import Reading
from execlave_reports.ingest.table import EMPTY, WRAPPER_TIME, Scan, dimension_column
from execlave_reports.kinds import DIMENSIONS, Field, Kind, name_key, snake_case
from execlave_reports.settings import Input


class Staging:
    """The SQL for tables of one kind that are read alike."""

    def __init__(
        self, kind: Kind, readings: Sequence[Reading], scan: Scan, names: Names, settings: Input
    ) -> None:
        self.kind = kind
        self.readings = readings
        self._names = names
        self._keywords = settings.keywords.get(kind.name, {})
        self._scan = scan
        self._nested = [
            (nested, root, f"nested_{number}_{place}")
            for number, nested in enumerate(names.nested(kind.name))
            for place, root in enumerate(
                cell
                for c, cells in scan.cells.items()
                if column_key(c) == nested.root
                for cell in cells
            )
        ]
        self._objects = {
            field.within: cell
            for field in kind.fields.values()
            if field.within and (cell := self._first([field.within]))
        }
        self._texts = {name: text for name in kind.fields if (text := self._text(name))}

    def texts(self) -> str:
        """Selects each field's text, as `<column>_text`."""
        texts = [f"{text} as {snake_case(name)}_text" for name, text in self._texts.items()]
        source = self._scan.source
        if self._nested:
            inner = (f"{_member(root, n.steps)} as {name}" for n, root, name in self._nested)
            source = f"(select *, {', '.join(inner)} from {source})"
        for name in self._objects:
            source = self._with_members(name, source)
        return sql_file("staging/texts").format(
            source=source,
            texts=", ".join(texts),
            problems="\n".join(self._cell_problems()),
        )

    def insert(self) -> str:
        """Stores every row, a bad one with its first problem."""
        problems = "\n".join(self._value_problems({}))
        return self._insert(
            {}, f"case when cell_problem is not null then cell_problem {problems} end"
        )

    def insert_if_sound(self, only_plain: bool) -> str:
        """Fails at the first bad row and, if asked to, at the first that is not plainly spelled."""
        conventions = self.readings[0].conventions
        fields = (self.kind.fields[name] for name in self._texts if only_plain)
        plain = {f.name: pair for f in fields if (pair := plainly_typed(f, conventions))}
        # As a condition, where DuckDB stops at the first part that decides it.
        checks = [f"({snake_case(n)}_text is null or ({test}))" for n, (_, test) in plain.items()]
        problems = " ".join(self._value_problems(plain))
        checks += ["cell_problem is null", f"case {problems} end is null"]
        values = {name: value for name, (value, _) in plain.items()}
        return self._insert(values, f"if({' and '.join(checks)}, null, error('A row is unusual.'))")

    def _insert(self, values: Mapping[str, str], problem: str) -> str:
        fields = self.kind.fields.values()
        stored = [f for f in fields if f.name in self._texts or f.otherwise]
        return sql_file("staging/stage").format(
            kind=self.kind.name,
            texts=self.texts(),
            # Absent fields too, as another field's `otherwise` may read them.
            values=", ".join(
                f"{values.get(f.name) or self._value(f)} as {f.column}" for f in fields
            ),
            own_id=_for_each_table([reading.file_id for reading in self.readings]),
            first_row=_for_each_table([reading.table.first_row for reading in self.readings]),
            judgement=problem,
            columns=", ".join(map(self._final, stored)),
        )

    def text_columns(self, field_type: str) -> list[str]:
        fields = (self.kind.fields[name] for name in self._texts)
        return [f"{field.column}_text" for field in fields if field.type == field_type]

    def _cells(self, name: str) -> list[str]:
        columns = self._names.columns_of(self.kind, name, self._scan.cells)
        inner = [cell for nested, _, cell in self._nested if nested.key == name_key(name)]
        return [*(cell for column in columns for cell in self._scan.cells[column]), *inner]

    def _from_folders(self, field: Field) -> list[str]:
        """A folder called key=value stands in where the row has no value."""
        keys = {name_key(name) for name in (field.path, *field.names)}
        values = [
            {self._names.key(self.kind, k) in keys: v for k, v in r.table.file.partitions}.get(True)
            for r in self.readings
        ]
        listed = ", ".join(literal(value) if value else "null" for value in values)
        return [f"[{listed}][file_index::bigint + 1]"] if any(values) else []

    def _first(self, names: Sequence[str], *fallbacks: str) -> str | None:
        cells = [*(cell for name in names for cell in self._cells(name)), *fallbacks]
        filled = [*(f"parse_text({cell})" for cell in cells[:-1]), *cells[-1:]]
        return f"coalesce({', '.join(filled)})" if cells[1:] else next(iter(cells), None)

    def _text(self, name: str) -> str | None:
        if name == DIMENSIONS:
            return self._dimensions()
        field = self.kind.fields[name]
        fallbacks = []
        if field.within in self._objects:
            fallbacks.append(f"{snake_case(field.within)}_members.{name}")
        if WRAPPER_TIME in self._scan.cells and self.kind.times[:1] == (name,):
            other_time = self._first(self.kind.times[1:]) or "null"
            fallbacks.append(f"if({other_time} is null, {self._scan.cells[WRAPPER_TIME][0]}, null)")
        return self._first([field.path, *field.names], *fallbacks, *self._from_folders(field))

    def _dimensions(self) -> str | None:
        entries = []
        for name, path in self._names.dimensions.items():
            cells = [*self._cells(dimension_column(name)), *self._from_folders(Field("", path))]
            if values := ", ".join(f"parse_dimension({cell}::varchar)" for cell in cells):
                entries.append(f"{{'key': {literal(name)}, 'value': coalesce({values})}}")
        return f"dimension_object([{', '.join(entries)}])" if entries else None

    def _with_members(self, name: str, source: str) -> str:
        members = [field.name for field in self.kind.fields.values() if field.within == name]
        return sql_file("staging/nested_object").format(
            source=source,
            cell=self._objects[name],
            name=snake_case(name),
            filled=" + ".join(
                f"({snake_case(name)}_exact['{m}'] is not null)::int" for m in members
            ),
            structure="{" + ", ".join(f'"{member}": "varchar"' for member in members) + "}",
            members=", ".join(f"{member} := given['{name_key(member)}']" for member in members),
            names=", ".join(map(literal, members)),
        )

    def _value(self, field: Field) -> str:
        if field.name not in self._texts:
            return "null"
        return typed(field, self.readings[0].conventions, self._keywords.get(field.name, {}))

    def _final(self, field: Field) -> str:
        value = f"coalesce({field.column}, {field.otherwise})" if field.otherwise else field.column
        return f"{value} as {field.column}"

    def _cell_problems(self) -> Iterator[str]:
        problem = self._scan.problem
        yield f"when {problem} = '{EMPTY}' then '{EMPTY}'"
        yield _when(f"{problem} is not null", None, problem)
        for name, cell in self._objects.items():
            unread = f"{snake_case(name)}_members is null and {cell} is not null"
            yield _when(f"{unread} and trimmed({cell}) is not null", name, "'object'")
        for nested, root, cell in (each for each in self._nested if each[0].steps):
            last = literal(name_key(nested.steps[-1]))
            unread = f"case when {cell} is null then hides_member({root}, {last}) end"
            yield _when(unread, nested.root, "'object'")
        paths = (field.path for field in self.kind.fields.values() if field.name != DIMENSIONS)
        for name in [*self._objects, *paths]:
            for one, other in combinations(self._cells(name), 2):
                yield _when(f"trimmed({one}) != trimmed({other})", name, "'given_twice'")

    def _value_problems(self, plain: Container[str]) -> Iterator[str]:
        for name in self._texts:
            field = self.kind.fields[name]
            value, text = field.column, f"{field.column}_text"
            unread = (
                f"case when {value} is null and {text} is not null then trimmed({text}) != '' end"
            )
            if name not in plain:
                yield _when(unread, field.path, f"'{field.type}'", text)
            if field.least is not None:
                yield _when(f"{value} < {field.least}", field.path, "'range'", text)
            if field.most is not None:
                yield _when(f"{value} > {field.most}", field.path, "'range'", text)
        for group in self.kind.requirements:
            absent = [f"{field.column} is null" for field in group if field.name in self._texts]
            yield _when(" and ".join(absent), group[0].path, "'missing'")


def _for_each_table(numbers: list[int]) -> str:
    return f"{numbers}[table_index::bigint + 1]" if len(set(numbers)) > 1 else str(numbers[0])


def _member(cell: str, steps: Sequence[str]) -> str:
    """In any spelling. A key may itself hold dots, as telemetry's do."""
    found = cell
    for step in steps:
        word = re.split("[^a-z0-9]", snake_case(step).lstrip("_"))[0]
        found = f"member({found}, {literal(step)}, {literal(word)})"
    if len(steps) <= 1:
        return found
    return f"coalesce({found}, {_member(cell, ['.'.join(steps)])})"


def _when(condition: str, field: str | None, cause: str, found: str = "null") -> str:
    name = literal(field) if field else "null"
    return f"when {condition} then json_array({name}, {cause}, left({found}::varchar, 60))::varchar"
