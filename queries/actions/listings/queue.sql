-- Every unresolved action up to the period's end, oldest first.
-- grain: an action
-- order: timestamp, trace_id, span_id
-- needs: traces or spans or listed_actions
--   state: `aged` or `waiting`.
--   is_carried_over: The action is from before the period.
--   age_hours: The time that had passed at as-of.
--   window_hours: The agent's confirmation window, else the organization's.
--   escalation: What an aged action is due: `incident` or `webhook`.
--   escalation_when_aged: What it is due once it has aged.
--   attempt_count: Read-back attempts so far.
--   last_attempted_at: When the last read-back attempt was made.
--   last_answer: What that attempt was told.
--   next_read_back_at: When a waiting action is next due to be asked about.
--   is_tool_call: It comes from telemetry, so a system of record can confirm it.

select
    trace_id,
    agent_id,
    timestamp,
    if(is_aged, 'aged', 'waiting') as state,
    is_carried_over,
    hours(age_micros) as age_hours,
    window_hours,
    escalation,
    basis,
    acknowledgement_id,
    effect_ref,
    attempt_count,
    last_attempted_at,
    last_answer,
    next_read_back_at,
    file,
    row,
    span_id,
    tool_name,
    nullif(agent_environment, '') as environment,
    escalation_when_aged,
    is_tool_call
from open_actions
