-- The pinned chains that were sound and that the export lacks, with the first events-from date
-- that would let them all be absent. There is none if a chain's events have no time.

select
    count(*) as chains,
    min(chain) as example,
    if(count(last_at) = count(*), max(last_at)::date + 1, null) as events_from
from pin_checks
where reason = 'missing_chain' and break_reason is null
