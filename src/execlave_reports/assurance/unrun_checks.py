"""The signer's own checks are a stranger's SQL, so they run only if the auditor asks."""

from execlave_reports.assurance.consequences import follows_findings
from execlave_reports.assurance.earlier import listed
from execlave_reports.report.body import Body
from execlave_reports.report.checked import Checked
from execlave_reports.report.differences import Difference
from execlave_reports.settings import Settings, UnrunCheck


def without_unrun_checks(
    settings: Settings, signed: Body, differences: list[Difference]
) -> Checked:
    """Names the checks that were not run, and keeps the differences that they cannot explain."""
    names = [name for name, check in settings.checks.items() if isinstance(check, UnrunCheck)]
    if not names:
        return Checked(differences)
    left, following = list[Difference](), list[Difference]()
    for found in differences:
        (following if follows_findings(found, names, signed) else left).append(found)
    unchecked = [
        f"The signer's own checks were not run: {', '.join(names)}. Read their SQL under "
        "settings.checks in report.json, then add --run-checks."
    ]
    if following:
        unchecked.append(f"These follow from them, and were not checked: {listed(following)}.")
    return Checked(left, unchecked)
