-- The exceptions in the settings, and whether each still holds.
-- grain: an exception

select
    composed(item.value ->> 'id') as id,
    item.value ->> 'owner' as owner,
    item.value ->> 'reason' as reason,
    (item.value ->> 'expiry')::date as expiry,
    if(local_day(getvariable('as_of')) <= expiry, 'in_force', 'expired') as status
from json_each(getvariable('settings') -> 'exceptions') as item
