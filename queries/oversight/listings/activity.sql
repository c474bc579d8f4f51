-- Traces, executions and outcomes in the same four classes. What is in doubt is `unobserved`: a
-- flagged or contradicted action, one closed by hand, a call in flight, an outcome not verified.
-- grain: a trace, an execution or an outcome of the period
-- order: timestamp, kind, record_id, span_id
-- signed: no
--   kind: `trace`, `execution` or `outcome`.
--   record_id: The record's id.
--   timestamp: When the agent acted, or the task ended.
--   class: `stopped` before it ran, known to have `failed`, `observed` to work, or `unobserved`.

select
    'trace' as kind,
    trace_id as record_id,
    agent_id,
    timestamp,
    status as recorded_status,
    case
        when status in ('policy_blocked', 'limit_exceeded') then 'stopped'
        when not is_confirmed then 'unobserved'
        when current_outcome in ('error', 'timeout') then 'failed'
        when
            current_outcome = 'success'
            and ((status = 'success' and is_evidenced) or first_confirmed_at is not null)
            then 'observed'
        else 'unobserved'
    end as class,
    file,
    row,
    span_id
from trace_states
where in_period(timestamp)
union all
select
    'execution',
    execution_id,
    agent_id,
    timestamp,
    status,
    case
        when status in ('denied', 'rejected', 'expired') then 'stopped'
        when status = 'failed' or (is_unknown and not happened) then 'failed'
        when status = 'succeeded' or (is_unknown and happened) then 'observed'
        else 'unobserved'
    end,
    file,
    row,
    null
from execution_states
where in_period(timestamp)
union all
select
    'outcome',
    id,
    agent_id,
    completed_at,
    status,
    case
        when current_status = 'failure' then 'failed'
        when current_status in ('success', 'partial_success') then 'observed'
        else 'unobserved'
    end,
    file,
    row,
    null
from outcome_states
where is_in_scope and in_period(completed_at)
