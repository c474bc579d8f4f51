-- What an event stands for, where a check of the chains alone did not store the faultless ones.
-- grain: an event that stands for others
-- build: given
--   events_before: The events between it and the stored one that it follows.
--   chains: Whole chains that are like its own.
--   events: The events of both sorts.
--   out_of_order: The rows out of order that the stored links do not show.

create temp table folded_events (
    id bigint, events_before integer, chains bigint, events bigint, out_of_order bigint
)
