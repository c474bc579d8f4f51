-- Each trace in scope up to the period's end, with what its resolutions make of it.
-- grain: a span of a trace

select
    known_traces.*,
    first_confirmed_at,
    resolved_outcome,
    coalesce(resolved_outcome, status) as current_outcome,
    status = 'effect_unconfirmed' as was_unconfirmed,
    was_unconfirmed and first_confirmed_at is not null as is_confirmed_later,
    is_action and (not was_unconfirmed or is_confirmed_later) as is_confirmed,
    was_unconfirmed and resolved_outcome is null as is_backlog,
    was_unconfirmed and resolved_outcome is not null and first_confirmed_at is null as is_closed,
    is_action and resolved_outcome is not null as is_resolved,
    is_resolved and resolved_outcome = 'contradicted' as is_contradicted,
    is_resolved and not was_unconfirmed and resolved_outcome not in (status, 'contradicted')
        as is_overturned,
    is_confirmed_later and resolved_outcome in ('error', 'timeout') as is_confirmed_failed,
    if(is_confirmed_later, greatest(micros_between(timestamp, first_confirmed_at), 0), null)
        as micros_to_confirmation
from known_traces
left join resolution_summary using (trace_id, span_no)
where is_in_scope and timestamp < getvariable('period_end')
