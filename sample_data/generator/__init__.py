"""Writes the sample exports. Standard library only, and the same bytes on every run."""

from sample_data.generator import execlave_agents, execlave_exports, gatelion, proofledger

# Each takes no arguments and yields (path under the exports folder, text).
WRITERS = (execlave_exports.files, execlave_agents.files, gatelion.files, proofledger.files)


def generate() -> dict[str, bytes]:
    return {name: text.encode() for files in WRITERS for name, text in files()}
