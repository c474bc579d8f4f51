-- Covered successes that the system of record does not bear out, and backlog that it would close.
-- grain: an action of the period
-- order: result = 'unmatchable', result desc, timestamp, trace_id
-- needs: effects
--   result: `refuted`, `not_found`, `inconclusive`, `closable` or `unmatchable`.
--   system_says: The status of each effect that the action names, in the system's own words.

with doubted as (
    select * from checked_claims where result != 'corroborated'
),

said as (
    select
        trace_id,
        array_to_string(list_sort(list_distinct(list(reference || ' ' || status))), '; ')
            as system_says
    from claim_matches
    semi join doubted using (trace_id)
    inner join known_effects on claim_matches.effect_id = known_effects.rowid
    group by trace_id
)

select
    trace_id, period_traces.agent_id, timestamp, result, system_says, status as recorded_status,
    acknowledgement_id, effect_ref, file, row
from doubted
inner join period_traces using (trace_id)
left join said using (trace_id)
