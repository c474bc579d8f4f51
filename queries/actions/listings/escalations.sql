-- The incidents and webhook events that are due, incidents first, ready for a ticket system.
-- grain: an aged, unresolved action up to the period's end
-- order: escalation, timestamp, trace_id, span_id
-- needs: traces or spans or listed_actions
-- signed: no
--   event: `trace.effect_unconfirmed_aged` for a webhook.
--   severity: `high` for an incident.
--   title: A line for the ticket.

select
    trace_id,
    agent_id,
    escalation,
    if(escalation = 'webhook', 'trace.effect_unconfirmed_aged', null) as event,
    if(escalation = 'incident', 'high', null) as severity,
    age_hours,
    window_hours,
    basis,
    timestamp,
    is_carried_over,
    acknowledgement_id,
    effect_ref,
    format(
        '{}: action {} is unconfirmed after {} hours',
        agent_id, action_id(trace_id, span_id), age_hours::varchar
    ) as title,
    file,
    row,
    span_id,
    tool_name
from queue
where escalation is not null
