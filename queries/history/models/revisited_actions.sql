-- Whether the exports still hold each action that a report listed for one of its own days.
-- grain: a report and an action
-- build: table
--   is_rewritten: It is there, at the same time, with another status.

with listed as (
    select distinct
        signed_actions.*,
        day,
        -- 0.1.0 kept an id as it was spelled.
        if(compared = 'action', regexp_replace(composed(trace_id), '^(-?\d+)\.0+$', '\1'), trace_id)
            as read_id
    from signed_actions
    inner join signed_quarters
        on
            signed_actions.report = signed_quarters.report
            and epoch_us(timestamp) // 900000000 = quarter
    where timestamp < ends_at
)

select
    listed.report,
    listed.day,
    listed.timestamp,
    action_id(listed.trace_id, listed.span_id) as id,
    bool_or(held.trace_id is not null) as is_held,
    coalesce(
        bool_and(held.compared != 'trace' and held.status != listed.recorded_status)
        and bool_or(abs(micros_between(listed.timestamp, held.timestamp)) <= 1000000),
        false
    ) as is_rewritten
from listed
left join revisited_traces as held
    on
        listed.report = held.report
        and listed.day = held.day
        and listed.read_id = held.trace_id
        and coalesce(listed.span_id = held.span_id, true)
group by all
