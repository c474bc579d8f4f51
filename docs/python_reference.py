"""Rewrites the reference at the end of python.md from the SQL files' headers."""

from itertools import groupby
from pathlib import Path

import execlave_reports as er
from execlave_reports.engine.catalog import catalog

PAGE = Path(__file__).with_name("python.md")
MARK = "<!-- `make docs` writes the rest of this page from the headers in queries/. -->\n"
COLUMNS = """
    select column_name, comment from duckdb_columns()
    where database_name = current_database() and table_name = ? order by column_index
"""
INTRODUCTIONS = {
    "findings": "Each has the columns of `findings`, less `code` and `severity`.",
    "records": "All that was loaded, in any period and scope. [Inputs](inputs.md) has the fields.",
}


def page():
    # Only a built view knows its columns, and it takes some records to build one.
    connection = er.load(PAGE.parents[1] / "sample_data/exports/execlave/agents.json").connection
    lines = []
    for layer, queries in groupby(catalog().public, lambda query: query.layer):
        lines += ["", f"### {layer.capitalize()}", ""]
        if layer in INTRODUCTIONS:
            lines += [INTRODUCTIONS[layer], "", "| Name | Holds |", "|---|---|"]
            lines += [row(query.name, query.about) for query in queries]
            continue
        for query in queries:
            lines += entry(query, connection.execute(COLUMNS, [query.name]).fetchall())
    return PAGE.read_text("utf-8").partition(MARK)[0] + MARK + "\n".join(lines) + "\n"


def entry(query, columns):
    """Folded, so that the page shows one line for each query."""
    first, _, rest = query.about.partition(". ")
    summary = "".join(
        f"<code>{part}</code>" if place % 2 else part for place, part in enumerate(first.split("`"))
    )
    facts = [rest, "One row." if query.is_one_row else f"A row is {query.tags['grain']}."]
    if "report" in query.tags:
        facts.append(f"In report.json: `{query.tags['report']}`.")
    return [
        f"<details><summary><b>{query.name}</b>: {summary.rstrip('.')}.</summary>",
        *("", " ".join(facts).strip(), "", "| Column | Meaning |", "|---|---|"),
        *(row(name, note or "") for name, note in columns),
        *("", "</details>"),
    ]


def row(name, text):
    return f"| `{name}` | {text.replace('|', '&#124;')} |"


if __name__ == "__main__":
    PAGE.write_bytes(page().encode())
