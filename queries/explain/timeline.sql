-- Everything that the exports say about one id, in the order in which it became known.

with asked as (
    select * from known_traces where trace_id = $id and ($span is null or span_id = $span)
),

events as (
    select
        timestamp as moment,
        of_span(if(is_tool_call, 'Tool call', 'Trace') || ' recorded as ' || status, span_id)
            as event,
        concat_ws(
            ', ',
            'tool ' || tool_name,
            'basis ' || basis,
            'receipt ' || acknowledgement_id,
            'effect ' || effect_ref,
            detail
        ) as detail,
        file,
        row
    from asked
    union all
    select
        attempt.attempted_at,
        of_span('Read-back answered ' || attempt.answer, asked.span_id),
        attempt.detail,
        attempt.file,
        attempt.row
    from known_attempts as attempt
    left join asked using (trace_id, span_no)
    where trace_id = $id and ($span is null or span_no is null or asked.span_id = $span)
    union all
    select
        recorded_at,
        case
            when span_no is null then 'Resolution to ' || resolved_status || ' reaches no span'
            else of_span('Resolved to ' || resolved_status, asked.span_id)
        end,
        concat_ws(
            ', ',
            'basis ' || resolution.basis,
            'by ' || source,
            'observed ' || iso(observed_at),
            if(is_confirming and span_no is not null, 'confirming', 'not confirming'),
            'effect ' || resolution.effect_ref,
            resolution.detail
        ),
        resolution.file,
        resolution.row
    from known_resolutions as resolution
    left join asked using (trace_id, span_no)
    where trace_id = $id and ($span is null or span_no is null or asked.span_id = $span)
    union all
    select
        coalesce(updated_at, timestamp),
        'Execution recorded as ' || status,
        concat_ws(', ', 'tool ' || tool, 'code ' || code, 'approved by ' || approved_by),
        file,
        row
    from executions
    where execution_id = $id and is_known(timestamp)
    union all
    select
        settled_at,
        'Settled: it ' || if(happened, 'happened', 'did not happen'),
        concat_ws(', ', 'by ' || settled_by, 'role ' || role, note),
        file,
        row
    from known_settlements
    where execution_id = $id
    union all
    select
        coalesce(updated_at, completed_at),
        'Outcome recorded as ' || status,
        concat_ws(', ', 'task ' || task_type, 'method ' || verification_method),
        file,
        row
    from outcomes
    where id = $id and is_known(completed_at)
    union all
    select reviewed_at, 'Review ' || decision, 'by ' || reviewed_by, file, row
    from reviews
    where outcome_id = $id
    union all
    select occurred_at, 'System of record says ' || status, 'reference ' || reference, file, row
    from effects
    where
        reference in (
            select reference
            from claimed_references
            where trace_id = $id and ($span is null or span_no in (select asked.span_no from asked))
        )
    union all
    select
        timestamp,
        concat('Audit event ', event_type),
        concat_ws(', ', event_id, 'chain ' || chain, 'content ' || content),
        file,
        row
    from audit_events
    where
        composed(subject_id) = composed($id)
        or chain in (select run_id from outcomes where id = $id)
)

select iso(moment) as time, event, nullif(detail, '') as detail, file, row
from events
where coalesce(is_known(moment), true)
order by moment nulls last, file, row
