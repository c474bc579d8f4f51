-- An execution was settled although its outcome was not unknown.
-- severity: medium
-- needs: executions
-- remedy: Check the execution in the console. Only an unknown execution can be settled.

select execution_id as record_id, agent_id, 'Recorded as ' || status as detail, file, row
from execution_states
where
    in_period(timestamp)
    and happened is not null
    and not is_unknown
    -- A settlement with no time may be from after a version that had not ended yet.
    and (settled_at is not null or execution_progress(status) = 10)
