-- A write's status and code disagree with Gatelion's rule on unknown outcomes: a write that was
-- sent and got no reliable answer ends unknown, and one that was never sent does not.
-- severity: high
-- needs: executions
-- remedy: Look in the target system whether the write happened, before anyone repeats it. Ask the
-- remedy: vendor which of the two is right.

with writes as (
    select
        *,
        regexp_full_match(
            name_key(code),
            'noreliableresponse|servererror(5\d\d)?|redirected|responsetoolarge'
            || '|unreadablesuccessresponse|interrupted'
        ) as is_unanswered,
        name_key(code) in (
            'unreachable', 'policydenied', 'approvalrejected', 'policychanged'
        ) as is_unsent
    from execution_states
    -- Only a write can end unknown, so such a call is one unless it says otherwise.
    where in_period(timestamp) and coalesce(operation = 'write', is_unknown)
)

select
    execution_id as record_id,
    agent_id,
    format(
        'Recorded as {}, but {} means that {}', status, code,
        if(is_unsent, 'it was never sent', 'it may have happened')
    ) as detail,
    file,
    row
from writes
where
    (is_unanswered and not is_unknown and execution_progress(status) = 10)
    or (is_unsent and status in ('unknown', 'succeeded'))
