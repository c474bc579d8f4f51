-- Each trace in scope up to the period's end, with what its resolutions make of it.
-- grain: a span of a trace

select
    * exclude (wait_micros, summary_id),
    if(is_confirmed_later, wait_micros, null) as micros_to_confirmation
from with_states('paired_traces')
