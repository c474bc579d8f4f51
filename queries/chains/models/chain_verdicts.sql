-- Each chain's verdict. It is intact only if every check ran and held.
-- grain: a chain in the export

select
    chain_tally.*,
    not has_genesis and not coalesce(pin_checks.is_extended, false) as lacks_start,
    case
        when chain in (select chain from chain_breaks) then 'broken'
        when lacks_start or lacks_payload or has_unsafe_integer or is_unknown then 'incomplete'
        else 'intact'
    end as verdict
from chain_tally
left join pin_checks using (chain)
