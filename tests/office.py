"""An officer's folder from `init`, with a few exports for each month."""

import json

from audit_logs import sha256
from given import trace, write_records


class Office:
    """`cli` is the fixture of that name."""

    def __init__(self, cli, home):
        self.cli, self.root, self.key = cli, home / "books", home / "officer.pem"
        self.exports, self.reports, self.trusted = (
            self.root / name for name in ("exports", "reports", "trusted")
        )
        assert self.init("--name", "Acme").code == 0

    def init(self, *more):
        return self.cli("init", self.root, "--key", self.key, "--no-passphrase", *more)

    def export(self, name, records):
        return write_records(self.exports / f"{name}.jsonl", records)

    def work(self, *months):
        """Two evidenced successes in each month."""
        for month in months:
            self.export(f"traces-{month}", [done(month, 1), done(month, 28)])

    def run(self, *more):
        return self.cli("close", self.root, "--key", self.key, "--format", "json", *more)

    def close(self, *more, code=0):
        result = self.run("--yes", "--json", *more)
        assert result.code == code, result.err
        return json.loads(result.out)

    def refusal(self, *more):
        before = sorted(self.root.rglob("*"))
        result = self.run("--yes", *more)
        assert (result.code, sorted(self.root.rglob("*"))) == (2, before), result.err
        return result.err

    def report(self, name, period, *more, previous=None):
        """The same folder through `report`."""
        more += ("--previous", self.reports / previous) if previous else ()
        return self.cli(
            *("report", self.exports, "--key", self.key, "--trust", self.trusted, "--json"),
            *("--format", "json", "--period", period, "--out", self.reports / name, *more),
        )

    def recompute(self, name, previous=None):
        more = ("--previous", self.reports / previous) if previous else ()
        return self.cli(
            "verify", self.reports / name, "--trust", self.trusted, "--source", self.exports, *more
        )

    def names(self):
        return sorted(path.name for path in self.reports.iterdir())

    def digest(self, name):
        return sha256((self.reports / name / "report.json").read_text("utf-8"))


def done(month, day, **more):
    id = f"t-{month}-{day}"
    return trace(id, at=f"{month}-{day:02}T12:00:00Z", basis="read_back", ref=f"r-{id}", **more)
