-- Version 0.1.0 pinned ProofLedger's trust events as a chain with no name. It is now the agent's.

update pins
set chain = heads.chain
from stored.audit_events as heads
where
    pins.chain = '(unnamed)'
    and heads.recipe = 'proofledger_trust'
    and pins.head_hash in (heads.hash, heads.previous_hash)
    and heads.chain not in (select chain from pins);
