-- Every execution of the period, with its earliest settlement.
-- grain: an execution
-- order: timestamp, execution_id
-- needs: executions
-- private: settled_by
--   needs_settling: The status is `unknown`, and nobody has settled it.
--   minutes_to_settle: From an unknown execution to its earliest settlement.

select
    execution_id,
    agent_id,
    timestamp,
    status as recorded_status,
    code,
    tool,
    operation,
    environment,
    needs_settling,
    happened,
    settled_by,
    settled_at,
    minutes(micros_to_settle) as minutes_to_settle,
    file,
    row
from execution_states
where in_period(timestamp)
