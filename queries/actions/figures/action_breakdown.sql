-- How the period's traces divide, from reported to observed. The first six add up to the total.
-- grain: one row
-- needs: traces or spans
-- report: actionBreakdown
--   evidenced_success: Successes that name an observed effect.
--   confirmed_later: Unconfirmed actions that a resolution confirmed.
--   reported_failure: Actions recorded as `error` or `timeout`.
--   evidenced: Confirmed − unevidenced successes.
--   left_out: Traces that are not in the total.
--   left_out_by_status: Those traces, by status.

with parts as (
    select
        sum(if(status = 'success' and not is_unevidenced_success, trace_count, 0)) as successes,
        sum(if(is_confirmed_later, trace_count, 0)) as later,
        sum(if(status in ('error', 'timeout'), trace_count, 0)) as failures
    from trace_tally
    where is_current
),

left_out as (
    select status as word, sum(trace_count)::bigint as count
    from trace_tally
    where is_current and not is_action
    group by status
)

select
    if(total > 0, successes, null)::bigint as evidenced_success,
    if(total > 0, later, null)::bigint as confirmed_later,
    if(total > 0, failures, null)::bigint as reported_failure,
    unevidenced_success,
    if(total > 0, closed_without_confirmation, null) as closed_without_confirmation,
    backlog,
    evidenced,
    (select coalesce(sum(count), 0)::bigint from left_out) as left_out,
    (select count_map(word, count) from left_out) as left_out_by_status
from coverage_groups
cross join parts
where is_current and level = 'all'
