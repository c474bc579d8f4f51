"""From format 1, which version 0.1.0 wrote. Format 2 adds kinds, fields and `passed_over`."""

from execlave_reports.warehouse.migrations.step import Step

STEP = Step(
    tables=(
        "agents",
        "audit_events",
        "bad_rows",
        "conflicts",
        "effects",
        "executions",
        "files",
        "merges",
        "model_executions",
        "outcomes",
        "read_back_attempts",
        "resolutions",
        "reviews",
        "settlements",
        "traces",
    ),
    layout_sha256="5a40a3ef525b3d20c21b84477278b307f71867c80b103c0fc603015facbcbec5",
)
