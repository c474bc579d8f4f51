-- The queue worst first: actions due an incident, then other aged ones, each oldest first.
-- grain: an unresolved action
-- order: urgency, timestamp, trace_id, span_id
--   urgency: 1 is due an incident, 2 is due a webhook, 3 is still waiting.

select *, case escalation when 'incident' then 1 when 'webhook' then 2 else 3 end as urgency
from queue
