-- How many of the period's confirmations rest on the `read-back` command alone. The vendor does
-- not know of these, so its coverage is lower by as many.
-- grain: one row
-- needs: traces or spans
-- report: readBack
--   confirmed_by_this_tool: Unconfirmed actions whose only confirming resolutions came from it.

with own as (
    select trace_id, span_no
    from all_resolutions
    where
        is_confirming
        and trace_id in (select trace_id from resolutions where origin = 'execlave-reports')
    group by trace_id, span_no
    having bool_and(coalesce(origin = 'execlave-reports', false))
)

select count(*) as confirmed_by_this_tool
from notable_traces
semi join own using (trace_id, span_no)
where status = 'effect_unconfirmed' and in_period(timestamp)
