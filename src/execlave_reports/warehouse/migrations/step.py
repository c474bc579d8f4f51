"""One step, from a released format to the next."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Step:
    """In the SQL, `{stored}` stands for the file's schema."""

    tables: tuple[str, ...]  # those of the format that it starts from
    layout_sha256: str  # of their columns and types, by which such a file is known
    reshape: tuple[str, ...] = ()  # SQL on the old tables, such as renaming a column
    fill: tuple[str, ...] = ()  # SQL on today's tables, to give old rows a value in a new column
