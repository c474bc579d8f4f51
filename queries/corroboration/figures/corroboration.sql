-- How many claimed effects the systems of record have. It changes no other figure.
-- grain: one row
-- needs: effects
-- report: corroboration
--   covered: Successes of the agents and days that a system covers. The next six add up to it.
--   corroborated: Those whose effect the system has, with a status that means success.
--   duplicate_claims: Those whose effect the system has, but an earlier action claims.
--   refuted: Those that the system says failed.
--   not_found: Those whose identifiers the system does not have.
--   unmatchable: Those that name no identifier.
--   inconclusive: Those that the system has as pending, or with a word that settings do not map.
--   backlog_closable: Backlog items for which the system has a final status.
--   unclaimed_effects: Effects that no known trace names, whatever the agent in scope.
--   covered_agents: The agents that a system covers.
--   agents_not_covered: The other agents, each with its successes (`claims`), most first.
--   agents_without_claims: Those of them of which nothing was checked, as when a name is misspelt.
--   unmapped_statuses: Status words that settings do not map.
--   systems_without_file: Systems in settings of which no effect was given.
--   files_without_system: Files of effects that no system in settings takes, which go unused.

with not_covered as (
    select agent_id, count(*) as claims
    from period_claims
    anti join covered_agents using (agent_id)
    where not is_backlog
    group by agent_id
)

select
    count(*) filter (result != 'closable') as covered,
    count(*) filter (result = 'corroborated') as corroborated,
    count(*) filter (result = 'duplicate') as duplicate_claims,
    count(*) filter (result = 'refuted') as refuted,
    count(*) filter (result = 'not_found') as not_found,
    count(*) filter (result = 'unmatchable') as unmatchable,
    count(*) filter (result = 'inconclusive') as inconclusive,
    count(*) filter (result = 'closable') as backlog_closable,
    (select count(*) from unclaimed_effects) as unclaimed_effects,
    (select sorted_set(agent_id) from covered_agents where in_agent_scope(agent_id))
        as covered_agents,
    (select coalesce(list(not_covered order by claims desc, agent_id), []) from not_covered)
        as agents_not_covered,
    (
        select sorted_set(agent_id)
        from covered_agents
        anti join checked_claims using (agent_id)
        where in_agent_scope(agent_id)
    ) as agents_without_claims,
    (select sorted_set(status)[:20] from effect_meanings where meaning is null)
        as unmapped_statuses,
    (select sorted_set(system_name) from systems anti join effect_meanings using (system_name))
        as systems_without_file,
    (
        select sorted_set(label)
        from stored.files
        anti join effect_meanings using (file_id)
        where kind = 'effects' and row_count > 0
    ) as files_without_system
from checked_claims
