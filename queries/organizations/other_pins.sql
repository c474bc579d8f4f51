-- The pins whose last event is outside the organization today, and whether a hash proves that.

with heads as (
    select unnest([hash, previous_hash]) as head_hash, hash, home, is_sealed
    from claims
    inner join homes on claims.row_id = homes.row_id and homes.kind = 'audit_events'
)

select head_hash, bool_or(home is not null and is_sealed and hash = head_hash) as is_proven
from heads
where head_hash in (select unnest($heads::varchar[]))
group by head_hash
having not bool_or(home is not distinct from getvariable('organization'))
