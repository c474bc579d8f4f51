-- Whether the audit chains are intact, and where and why they are not. The worst chain decides.
-- grain: one row
-- build: table
-- needs: audit_events or pins
-- report: auditChains
--   verdict: `intact`, `broken`, or `incomplete` if something could not be checked.
--   events: Audit events, each counted once.
--   chains: Chains in the export.
--   broken_chains: Chains with a break, missing ones included.
--   breaks: Every break, in order.
--   incomplete: What could not be checked, and in how many chains.
--   recipes: The recipes that were used, and the fields that each leaves unprotected.
--   rows_out_of_order: Events that stand above the one they link to. That is no break.
--   unclosed_runs: Runs with no closing event, whose tail may have been cut.
--   pins_checked: Chains that the previous report pinned.
--   pins_dropped: Pins of runs that ended before the events-from date.

with folded as (
    select chain, sum(chains) as chains, sum(events) as events
    from folded_events
    inner join placed_events using (id)
    group by chain
),

-- Each chain, with those that it stands for.
weighed as (
    select
        chain_verdicts.*,
        1 + coalesce(folded.chains, 0)::bigint as alike,
        event_count + coalesce(folded.events, 0)::bigint as all_events
    from chain_verdicts
    left join folded using (chain)
),

counts as (
    select
        coalesce(sum(all_events), 0)::bigint as events,
        coalesce(sum(alike), 0)::bigint as chains,
        coalesce(sum(alike) filter (not is_closed), 0)::bigint as unclosed_runs,
        list_filter(
            [
                struct_pack(
                    reason := 'unknown_recipe', chains := (sum(alike) filter (is_unknown))::bigint
                ),
                struct_pack(
                    reason := 'payload_missing',
                    chains := (sum(alike) filter (lacks_payload))::bigint
                ),
                struct_pack(
                    reason := 'unsafe_integer',
                    chains := (sum(alike) filter (has_unsafe_integer))::bigint
                ),
                struct_pack(
                    reason := 'unknown_start', chains := (sum(alike) filter (lacks_start))::bigint
                )
            ],
            lambda gap: gap['chains'] > 0
        ) as gaps
    from weighed
),

export_gaps as (
    select 'no_events' as reason from counts where events = 0
    union all
    select distinct 'rejected_rows' from stored.files where kind = 'audit_events' and rejected > 0
),

used as (
    select
        recipe as name,
        sum(alike)::bigint as chains,
        sum(all_events)::bigint as events,
        (getvariable('unprotected') -> recipe)::varchar[] as unprotected
    from weighed
    group by recipe
),

gathered as (
    select
        counts.*,
        (select count(distinct chain) from chain_breaks) as broken_chains,
        counts.gaps || (
            select coalesce(list(struct_pack(reason, chains := 0::bigint) order by reason), [])
            from export_gaps
        ) as incomplete
    from counts
)

select
    case
        when broken_chains > 0 then 'broken'
        when len(incomplete) > 0 then 'incomplete'
        else 'intact'
    end as verdict,
    events,
    chains,
    broken_chains,
    (
        select
            coalesce(list(chain_breaks order by chain, position, event_id, reason, file, row), [])
        from chain_breaks
    ) as breaks,
    incomplete,
    (select coalesce(list(used order by name), []) from used) as recipes,
    (select count(*) from event_links where is_out_of_order)
    + (select coalesce(sum(out_of_order), 0)::bigint from folded_events) as rows_out_of_order,
    unclosed_runs,
    (select count(*) from pins) as pins_checked,
    (select count(*) from pin_checks where is_retired and is_run) as pins_dropped
from gathered
