-- Whether the period and scope hold anything to report on. A record that only follows up on an
-- earlier one, such as a resolution, is not enough.
-- grain: one row

select
    exists (select 1 from recorded_tally where is_current)
    -- if given: spans
    or exists (
        select 1
        from telemetry_calls
        where
            in_agent_scope(agent_id) and in_environment(environment)
            and in_period(timestamp) and is_known(timestamp)
    )
    -- end if
    or exists (select 1 from known_executions where is_in_scope and in_period(timestamp))
    or exists (select 1 from known_outcomes where is_in_scope and in_period(completed_at))
    or exists (
        select 1
        from audit_events
        where
            coalesce(getvariable('agent'), getvariable('environment')) is null
            and in_period(timestamp) and is_known(timestamp)
    ) as has_records
