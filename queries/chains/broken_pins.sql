-- The pinned chains that are broken, each with its first reason: those that a restart drops.

select chain, arg_min(reason, (position, reason)) as reason
from chain_breaks
where chain in (select pins.chain from pins)
group by chain
order by chain
