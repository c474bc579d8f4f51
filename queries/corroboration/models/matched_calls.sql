-- The returned tool calls, of any period, for which a system of record has a final status. An
-- effect that belongs to an earlier action settles no other.
-- grain: a tool call
-- build: table
--   observed_at: The effect's time, but not before the call. Null if the system gives none.

with answered as (
    select
        trace_id,
        span_no,
        timestamp,
        system_verdict(claim_matches.weight, taken_effects.effect_id is null) as verdict,
        max(claim_matches.weight) filter (taken_effects.effect_id is null) as own_weight,
        max(occurred_at) as occurred_at
    from claimants
    inner join covered_agents using (agent_id)
    inner join claim_matches using (trace_id, span_no, system_name)
    left join taken_effects using (trace_id, span_no, effect_id)
    inner join known_effects on claim_matches.effect_id = known_effects.rowid
    where
        is_tool_call and claimants.status = 'effect_unconfirmed'
        and local_day(timestamp) between first_day and last_day
    group by trace_id, span_no, timestamp
)

select
    trace_id,
    span_no,
    if(verdict = 'refuted', 'error', 'success') as resolved_status,
    if(occurred_at < timestamp, timestamp, occurred_at) as observed_at
from answered
where verdict = 'corroborated' or own_weight = 3
