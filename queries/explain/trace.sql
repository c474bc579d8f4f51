-- Why each span of one trace, or the one that was asked for, counts as it does.

select
    trace.span_id,
    trace.span_kind,
    trace.tool_name,
    trace.agent_id,
    trace.status as recorded_status,
    trace.current_outcome as derived_status,
    [
        case
            when trace.is_tool_call and was_unconfirmed
                then 'It is a tool call in telemetry. It returned, which is no proof of an effect.'
        end,
        case
            when not is_action
                then
                    'It is left out of coverage: a ' || status
                    || ' trace has no effect to confirm.'
            when is_unevidenced_success
                then
                    'It counts as confirmed, but as an unevidenced success: the trace names no '
                    || 'observed effect, and no later resolution changes that. '
                    || 'Strict would refuse it.'
            when status = 'success'
                then 'It counts as confirmed and evidenced: the trace names an observed effect.'
            when trace.is_tool_call and not was_unconfirmed
                then
                    'It counts as confirmed: the call failed, and that is a known outcome. '
                    || 'Confirmed means known, not succeeded.'
            when not was_unconfirmed
                then
                    'It counts as confirmed: ' || status || ' is a conclusive record. '
                    || 'Confirmed means known, not succeeded.'
            when is_confirmed_later and micros_to_confirmation is null
                then 'It counts as confirmed: the system of record has a final status, undated.'
            when is_confirmed_later
                then
                    'It counts as confirmed: the effect was first observed after '
                    || minutes(micros_to_confirmation) || ' minutes.'
            when is_closed
                then
                    'It counts as unconfirmed, but is off the backlog: it was closed by hand or '
                    || 'by a reconciliation that is not the system''s, '
                    || 'so nobody observed the effect.'
            else 'It counts as unconfirmed and in the backlog: it has no resolution.'
        end,
        case
            when is_contradicted then 'It is contradicted: its resolutions disagree, and none wins.'
            when is_overturned
                then 'It is overturned: it was resolved to ' || resolved_outcome || '.'
            when is_confirmed_failed then 'What was observed is a failure.'
        end,
        case
            when not queued.is_aged
                then
                    'It is waiting: ' || hours(age_micros) || ' of its ' || window_hours
                    || ' hours have passed.'
            when coalesce(queued.basis, 'none') = 'none' and queued.is_aged
                then 'It is aged from the start: it has no basis, so there is nothing to wait for.'
            when queued.is_aged
                then
                    'It is aged: ' || hours(age_micros) || ' hours have passed, and its window is '
                    || window_hours || '.'
        end,
        case queued.escalation
            when 'incident'
                then
                    'It is due a high-severity incident: a policy that requires approval or fails '
                    || 'closed recorded a violation.'
            when 'webhook' then 'It is due the trace.effect_unconfirmed_aged webhook.'
        end,
        'The next read-back is due at ' || iso(queued.next_read_back_at) || '.',
        case checked.result
            when 'corroborated' then 'It is corroborated: the system of record has the effect.'
            when 'duplicate' then 'It is a duplicate claim: an earlier action claims its effect.'
            when 'refuted' then 'It is refuted: the system of record says that it failed.'
            when 'not_found' then 'Its effect is not found in the system of record.'
            when 'unmatchable' then 'It names nothing to look up in the system of record.'
            when 'inconclusive' then 'The system of record has it, but with no final status.'
            when 'closable' then 'The system of record has a final status that would close it.'
        end
    ] as reasons
from trace_states as trace
left join open_actions as queued using (trace_id, span_no)
left join checked_claims as checked using (trace_id, span_no)
where trace_id = $id and ($span is null or trace.span_id = $span)
order by trace.timestamp, trace.span_id
