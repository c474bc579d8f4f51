-- A kind of record or a field that a figure rests on is in no export.
-- severity: high
-- remedy: Add it to the exports, and make the report again.

with given as (
    select
        coalesce(list(kind), []) as listed,
        coalesce(list(kind) filter (row_count > 0), []) as filled
    from stored.files
    -- What `read-back` wrote is no export of the vendor's resolutions.
    where
        file_id not in (select file_id from stored.resolutions where origin is not null)
),

-- Review statuses do for reviews, unless an outcome that was put up for review has none.
statuses as (
    select
        (select count(outcomes.human_review_status) > 0 from outcomes)
        and count(*) = 0 as cover_reviews
    from known_outcomes
    where
        human_review_status is null and (human_review_required or status = 'awaiting_human_review')
),

absent as (
    select
        'resolutions' as record_id,
        'Without resolutions, coverage is understated, the backlog is overstated, '
        || 'and no contradiction can show.' as detail
    from given
    where list_contains(filled, 'traces') and not list_contains(listed, 'resolutions')
    union all
    select
        'effectEvidence',
        'Without effectEvidence, every success counts as unevidenced, '
        || 'and every unresolved action as aged.'
    from given
    where list_contains(filled, 'traces') and (select count(basis) from stored.traces) = 0
    union all
    select 'source', 'Without source, no reconciliation confirms, so coverage may be understated.'
    from resolutions
    having count(source) = 0 and bool_or(basis = 'reconciliation')
    union all
    select 'violations', 'Without violations, no aged action can count as due an incident.'
    from open_actions
    where not is_tool_call
    having bool_or(is_aged and is_exported) and (select count(violations) from stored.traces) = 0
    union all
    select
        'violations',
        'The previous report does not say what its waiting actions will be due. '
        || 'Without their traces, they count as due a webhook, never an incident.'
    from open_actions
    inner join carried_spans as carried using (trace_id, span_no)
    where
        not open_actions.is_exported
        and open_actions.is_aged
        and coalesce(carried.escalation_when_aged, carried.escalation) is null
    having count(*) > 0
    union all
    select 'settlements', 'Without settlements, every unknown execution counts as unsettled.'
    from given
    where
        not list_contains(listed, 'settlements')
        and (select count(happened) = 0 and bool_or(status = 'unknown') from executions)
    union all
    select
        'reviews',
        'Without reviews, outcomes keep their exported status, so the review queue may be '
        || 'overstated and trust scores may miss steps.'
    from given
    where
        list_contains(filled, 'outcomes')
        and not list_contains(listed, 'reviews')
        and not (select statuses.cover_reviews from statuses)
)

select record_id, null::varchar as agent_id, detail, null::varchar as file, null::bigint as row
from absent
