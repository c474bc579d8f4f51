-- How many unresolved actions are past their window, and what escalation they are due.
-- grain: one row
-- needs: traces or spans or listed_actions
-- report: unconfirmedQueue
--   aged: The period's unresolved actions that are past their window, or have no basis to wait for.
--   waiting: The period's unresolved actions that are still inside their window.
--   incidents: Aged actions that are due a high-severity incident.
--   webhooks: Aged actions that are due the `trace.effect_unconfirmed_aged` webhook.
--   carried_over: Aged, unresolved actions from before the period.
--   carried_over_incidents: Those of them that are due an incident.

select
    count(*) filter (not is_carried_over and is_aged) as aged,
    count(*) filter (not is_carried_over and not is_aged) as waiting,
    count(*) filter (not is_carried_over and escalation = 'incident') as incidents,
    count(*) filter (not is_carried_over and escalation = 'webhook') as webhooks,
    count(*) filter (is_carried_over and is_aged) as carried_over,
    count(*) filter (is_carried_over and escalation = 'incident') as carried_over_incidents
from open_actions
