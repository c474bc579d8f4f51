"""Signed, checkable reports from the exports of AI-agent governance platforms.

import execlave_reports as er
data = er.load("exports/", period="2026-09", as_of="2026-10-01T06:00:00Z")
data.query("coverage_by_agent")
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.2.0"
__all__ = [
    "Dataset",
    "ReportsError",
    "charts",
    "evaluate",
    "load",
    "remove_files",
    "sample_report",
    "sample_size",
    "verify_chains",
    "verify_report",
    "verify_series",
]

if TYPE_CHECKING:
    import execlave_reports.charts as charts
    from execlave_reports.api import (
        evaluate,
        load,
        remove_files,
        sample_report,
        sample_size,
        verify_chains,
        verify_report,
        verify_series,
    )
    from execlave_reports.dataset import Dataset
    from execlave_reports.errors import ReportsError
else:
    # Each name is imported on first use, so that importing the package costs nothing.
    def __getattr__(name):
        if name == "charts":
            return import_module(f"{__name__}.charts")
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        home = {"Dataset": "dataset", "ReportsError": "errors"}.get(name, "api")
        return getattr(import_module(f"{__name__}.{home}"), name)

    def __dir__():
        return [*__all__, "__version__"]
