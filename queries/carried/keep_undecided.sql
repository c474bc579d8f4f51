-- A report of 0.1.0 lists no later decisions, and no status in its review queue. Both come from
-- its period's outcomes, of which the rest go again.

delete from listed_outcomes
where rowid not in (
    select arg_max(listed.rowid, listed.recorded_status is not null)
    from listed_outcomes as listed
    group by listed.outcome_id
    having
        bool_or(listed.recorded_status is null or listed.decided_at >= getvariable('previous_end'))
)
