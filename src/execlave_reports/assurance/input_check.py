"""Compares the files that a report names with those that the auditor holds."""

from execlave_reports.report.body import Body
from execlave_reports.report.checked import Checked
from execlave_reports.report.differences import Difference, Row, key_of

# These say how the records were packed into files, and so differ between honest exports.
FILE_FINDINGS = ("copies_differ", "export_incomplete")
# Those that mean records were lost, which a signer has a reason to hide.
LOSSES = (("findings", Row("export_incomplete"), "count"), ("listings", "rejected_rows"))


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


def check_other_files(signed: Body, fresh: Body, packing: list[Difference]) -> Checked:
    """For files that are not all the signed ones. `packing` is what differs about packing."""
    result = Checked()
    rows = {(file["sha256"], file["kind"]): file["rows"] for file in fresh["inputs"]}
    for file in signed["inputs"]:
        if (own := rows.get((file["sha256"], file["kind"]), file["rows"])) != file["rows"]:
            path = ("inputs", Row(file["name"]), "rows")
            result.differences.append(Difference(key_of(path), file["rows"], own, path=path))
    if files(signed, "sha256") == files(fresh, "sha256"):
        # Only the names differ. They decide which file is read first, and so the order of rows.
        result.differences.extend(d for d in packing if not d.is_under("auditChains"))
        return result
    for found in packing:
        stated, own = (n if isinstance(n, int) else 0 for n in (found.first, found.second))
        if stated != own:
            lines = result.unchecked if found.path in LOSSES and own > stated else result.notes
            lines.append(f"{found.key} is {own:,} in these files, and {stated:,} in the report.")
    return result


def check_passed_over(signed: Body, fresh: Body) -> Checked:
    """The auditor's folder may hold other unread files. Rows in one could be what was hidden."""
    stated, own = _unread(signed), _unread(fresh)
    result = Checked()
    for file, each in own.items():
        if file not in stated:
            lines = result.unchecked if each["holdsRows"] else result.notes
            rows = " It holds rows." if each["holdsRows"] else ""
            lines.append(f"{_shown(each)} was passed over, which the report does not state.{rows}")
        elif each["holdsRows"] and (claim := stated[file].get("holdsRows")) is not True:
            path = ("passedOver", Row(_shown(each)), "holdsRows")
            result.differences.append(Difference(key_of(path), claim, True, path=path))
    result.notes.extend(
        f"The report passed over {_shown(each)}, which is not among the files passed over here."
        for file, each in stated.items()
        if file not in own
    )
    return result


def _unread(body: Body) -> dict[tuple[str, str | None], Body]:
    """By digest and part. Of equal files under several names, one that is said to hold rows."""
    listed = sorted(body.get("passedOver") or (), key=lambda each: each.get("holdsRows") is True)
    return {(each["sha256"] or each["name"], each.get("part")): each for each in listed}


def _shown(unread: Body) -> str:
    return f"{unread['name']} [{unread['part']}]" if unread.get("part") else str(unread["name"])
