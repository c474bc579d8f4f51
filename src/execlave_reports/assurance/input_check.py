"""Compares the files that a report names with those that the auditor holds."""

from execlave_reports.report.body import Body
from execlave_reports.report.differences import Difference, Findings

# These say how the records were packed into files, and so differ between honest exports.
FILE_FINDINGS = ("copies_differ", "export_incomplete")
FILE_KEYS = (
    *(f"findings[{code}]" for code in FILE_FINDINGS),
    *("listings.findings", "listings.rejected_rows", "auditChains.rowsOutOfOrder"),
)
# Those that mean records were lost, which a signer has a reason to hide.
LOSSES = ("findings[export_incomplete].count", "listings.rejected_rows")


def files(body: Body, *fields: str) -> list[list[str]]:
    return sorted([file[name] for name in fields] for file in body["inputs"])


def compare_inputs(signed: list[Body], given: list[Body]) -> dict[str, list[str]]:
    """A file is known by its digest, under any name."""

    def only_in(these: list[Body], others: list[Body]) -> set[str]:
        digests = {file["sha256"] for file in others}
        return {file["name"] for file in these if file["sha256"] not in digests}

    gone, added = only_in(signed, given), only_in(given, signed)
    return {
        "missing": sorted(gone - added),
        "changed": sorted(gone & added),
        "new": sorted(added - gone),
    }


def check_other_files(signed: Body, fresh: Body, packing: list[Difference]) -> Findings:
    """For files that are not all the signed ones. `packing` holds the differences in FILE_KEYS."""
    result = Findings()
    rows = {(file["sha256"], file["kind"]): file["rows"] for file in fresh["inputs"]}
    for file in signed["inputs"]:
        if (own := rows.get((file["sha256"], file["kind"]), file["rows"])) != file["rows"]:
            result.differences.append(Difference(f"inputs[{file['name']}].rows", file["rows"], own))
    if files(signed, "sha256") == files(fresh, "sha256"):
        # Only the names differ. They decide which file is read first, and so the order of rows.
        result.differences.extend(d for d in packing if not d.key.endswith("rowsOutOfOrder"))
        return result
    for found in packing:
        stated, own = (n if isinstance(n, int) else 0 for n in (found.first, found.second))
        if stated != own:
            lines = result.unchecked if found.key in LOSSES and own > stated else result.notes
            lines.append(f"{found.key} is {own:,} in these files, and {stated:,} in the report.")
    return result
