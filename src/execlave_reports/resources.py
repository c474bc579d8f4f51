"""Finds the queries, templates and sample data, in a wheel or a checkout."""

from pathlib import Path


def resource(name: str) -> Path:
    package = Path(__file__).parent
    installed = package / "data"
    return (installed if installed.is_dir() else package.parents[1]) / name
