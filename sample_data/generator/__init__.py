"""Writes the sample exports. Standard library only, and the same bytes on every run."""

from sample_data.generator import (
    audit_logs,
    execlave_agents,
    execlave_exports,
    gatelion,
    payments,
    proofledger,
    telemetry,
)

# By folder. Each takes no arguments and yields (path under that folder, text).
WRITERS = {
    "exports": (
        execlave_exports.files,
        execlave_agents.files,
        gatelion.files,
        proofledger.files,
        audit_logs.files,
        payments.files,
    ),
    "tampered": (audit_logs.tampered_files,),
    "telemetry/exports": (telemetry.files,),
}


def generate() -> dict[str, bytes]:
    return {
        f"{folder}/{name}": text.encode()
        for folder, writers in WRITERS.items()
        for files in writers
        for name, text in files()
    }
