-- The figures of each agent, nested as the vendor nests them.
-- grain: an agent with a trace in the period
-- order: agent_id
-- needs: traces or spans
-- report: agents
--   confirmation_coverage: The agent's coverage, under the vendor's ten keys.
--   time_to_confirmation: The agent's time to confirmation.
--   derived_outcomes: The agent's derived outcomes.

select
    agent.agent_id,
    struct_pack(
        coverage_pct := agent.coverage_pct,
        confirmed := agent.confirmed,
        unevidenced_success := agent.unevidenced_success,
        evidenced_pct := agent.evidenced_pct,
        unconfirmed := agent.unconfirmed,
        total := agent.total,
        backlog := agent.backlog,
        scope := 'agent',
        window_from := coverage.window_from,
        window_to := coverage.window_to
    ) as confirmation_coverage,
    struct_pack(
        count := agent.confirmations,
        agent.median_minutes_to_confirmation,
        agent.p95_minutes_to_confirmation
    ) as time_to_confirmation,
    struct_pack(
        agent.resolved,
        agent.contradicted,
        agent.overturned,
        agent.confirmed_failed,
        agent.closed_without_confirmation
    ) as derived_outcomes,
    agent.outcome_strictness,
    agent.strict_would_reject
from coverage_by_agent as agent
cross join coverage
