-- Covered successes that the system of record does not bear out, and backlog that it would close.
-- grain: an action of the period
-- order: result = 'unmatchable', result desc, timestamp, trace_id, span_id
-- needs: effects
--   result: `refuted`, `not_found`, `inconclusive`, `duplicate`, `closable` or `unmatchable`.
--   system_says: The status of each effect that the action names, in the system's own words.

with doubted as (
    select * from checked_claims where result != 'corroborated'
),

said as (
    select
        trace_id,
        span_no,
        array_to_string(list_sort(list_distinct(list(reference || ' ' || status))), '; ')
            as system_says
    from claim_matches
    semi join doubted using (trace_id, span_no)
    inner join known_effects on claim_matches.effect_id = known_effects.rowid
    group by trace_id, span_no
)

select
    trace_id, period_traces.agent_id, timestamp, result, system_says, status as recorded_status,
    acknowledgement_id, effect_ref, file, row, span_id, tool_name
from doubted
inner join period_traces using (trace_id, span_no)
left join said using (trace_id, span_no)
