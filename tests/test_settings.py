import re
from decimal import Decimal

import pytest

from execlave_reports.errors import ReportsError
from execlave_reports.settings_file import read_settings


def read(tmp_path, content):
    path = tmp_path / "settings.toml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_settings(path)


def test_numbers_stay_exact_and_the_rest_keep_their_defaults(tmp_path):
    settings = read(tmp_path, "\ufeffcurrency_rates.EUR = 1.1\norganization.name = 'Café'")
    assert settings.currency_rates == {"EUR": Decimal("1.1")}
    assert settings.organization.name == "Café"
    assert settings.organization.confirmation_window_hours == 24
    assert (settings.trust.approval, settings.trust.rejection) == (2, -8)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("[organisation]", "`organisation` is not known. Did you mean `organization`?"),
        ("trust.aproval = 1", "`trust.aproval` is not known. Did you mean `approval`?"),
        ("thresholds.agents.a.max_backlg = 1", "Did you mean `max_backlog`?"),
        ("trust.methods.web_hook.success = 1", "Did you mean `webhook`?"),
        ("input.columns.trace.x = 'traceId'", "Did you mean `traces`?"),
        ("input.keywords.traces.status.ok = 'sucess'", "Did you mean `success`?"),
        ("organization.confirmation_window_hours = 0", "confirmation_window_hours"),
        ("organization.confirmation_window_hours = 8761", "8760"),
        ("trust.start = 101", "start must lie between"),
        ("trust.start = 'high'", "trust.start"),
        ("trust = 1", "trust"),
        ("currency_rates.EUR = 0", "EUR must be above 0"),
        ("currency_rates.EUR = nan", "EUR must be above 0"),
        ("currency_rates = {EUR = 1, eur = 2}", "twice"),
        ("thresholds.min_coverage_pct = 100.1", "between 0 and 100"),
        ("thresholds.max_aged = -1", "max_aged"),
        ("trust.start =", "not valid TOML"),
        (b"# caf\xe9", "not UTF-8"),
    ],
)
def test_a_mistake_is_named(tmp_path, content, message):
    with pytest.raises(ReportsError, match=f"settings.toml.*{re.escape(message)}"):
        read(tmp_path, content)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(ReportsError, match=r"absent\.toml"):
        read_settings(tmp_path / "absent.toml")
