"""With --organization, another organization's records decide nothing."""

import pytest
from given import NOON, after, attempt, resolution, trace, unconfirmed

from execlave_reports.errors import ReportsError

LATE = "2026-10-04T12:00:00Z"
OURS = trace("t1", "effect_unconfirmed", organizationId="o1")
THEIRS = unconfirmed(
    "t2", at=LATE, agent="b", environment="staging", violations=[], organizationId="o2"
)


def test_their_records_do_not_hide_that_our_export_is_stale(given):
    found = given(
        traces=[OURS, THEIRS],
        resolutions=[resolution("t1", at=NOON), resolution("t2", at=LATE)],
        read_back_attempts=[attempt("t2", at=LATE)],
        organization="o1",
    )
    last = {
        kind: at.isoformat() for kind, at in found.by("record_spans", "kind", "last_at").items()
    }
    assert last == {"traces": after(), "resolutions": after()}
    assert "as_of" in found.found("gap_in_data")


def test_their_fields_do_not_hide_that_ours_were_not_supplied(given):
    found = given(
        traces=[OURS, THEIRS, trace("t3", organizationId="o1")],
        resolutions=[
            resolution("t3", basis="reconciliation"),
            resolution("t2", basis="reconciliation", source="system"),
        ],
        organization="o1",
    )
    assert found.found("not_supplied") == ["effectEvidence", "source", "violations"]


@pytest.mark.parametrize("option", [{"agent": "b"}, {"environment": "staging"}])
def test_their_agent_or_environment_gives_no_empty_report(given, option):
    with pytest.raises(ReportsError, match="No record matches"):
        given(traces=[OURS, THEIRS], organization="o1", **option)


def test_a_uuid_is_looked_up_among_our_agents(given):
    agents = [
        {"agentId": "z", "id": "7", "organizationId": "o1"},
        {"agentId": "b", "id": "7", "organizationId": "o2"},
    ]
    traces = [trace(agent="z", organizationId="o1"), THEIRS]
    found = given(traces=traces, agents=agents, organization="o1", agent="7")
    assert found.column("actions") == ["t1"]
