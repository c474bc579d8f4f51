-- The traces of the period and scope, whether or not the action ran.
-- grain: a span of a trace

select *
from known_traces
where is_in_scope and in_period(timestamp)
