-- Whether a longer log still starts with the events that a report signed, which are its pins here.

select
    not exists (
        select 1
        from chain_breaks
        inner join pins using (chain)
        where pins.break_reason is null and coalesce(position <= event_count, true)
    )
    and (select count(*) from audit_events where timestamp < getvariable('period_end'))
    <= (select sum(event_count) from pins) as is_kept
