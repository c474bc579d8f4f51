-- Everything that the exports say about one id, in the order in which it became known.

with events as (
    select
        timestamp as moment,
        'Trace recorded as ' || status as event,
        concat_ws(
            ', ',
            'basis ' || basis,
            'receipt ' || acknowledgement_id,
            'effect ' || effect_ref,
            detail
        ) as detail,
        file,
        row
    from traces
    where trace_id = $id
    union all
    select attempted_at, 'Read-back answered ' || answer, detail, file, row
    from read_back_attempts
    where trace_id = $id
    union all
    select
        recorded_at,
        'Resolved to ' || resolved_status,
        concat_ws(
            ', ',
            'basis ' || basis,
            'by ' || source,
            'observed ' || iso(observed_at),
            if(is_confirming, 'confirming', 'not confirming'),
            'effect ' || effect_ref,
            detail
        ),
        file,
        row
    from known_resolutions
    where trace_id = $id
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
    where reference in (select reference from claimed_references where trace_id = $id)
    union all
    select
        timestamp,
        concat('Audit event ', event_type),
        concat_ws(', ', event_id, 'chain ' || chain, 'content ' || content),
        file,
        row
    from audit_events
    where subject_id = $id or chain in (select run_id from outcomes where id = $id)
)

select iso(moment) as time, event, nullif(detail, '') as detail, file, row
from events
where coalesce(is_known(moment), true)
order by moment nulls last, file, row
