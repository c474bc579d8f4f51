-- For each span that has children, the nearest agent and the nearest step at or above it.
-- Each round doubles how far a span has looked, so 10,000 levels take 14 rounds.
-- grain: a span that encloses another
-- build: table
--   step_node: The nearest span that is a tool, a model, an agent or a hand-off.

with recursive climb (  -- noqa: PRS
    node, next_node, agent_node, step_node, rounds
) using key (node) as (
    select node, parent_node, if(agent_name is null, null, node), if(is_step, node, null), 0
    from span_links
    where node in (select inner_links.parent_node from span_links as inner_links)
    union all
    select
        climb.node,
        above.next_node,
        coalesce(climb.agent_node, above.agent_node),
        coalesce(climb.step_node, above.step_node),
        climb.rounds + 1
    from climb
    inner join recurring.climb as above on climb.next_node = above.node
    where climb.rounds < 32
),

agent_spans as (select node, agent_name from span_links where agent_name is not null),

-- A climb that never ends has arrived on the loop itself.
first_loop as (
    select min_by(
        format(
            '{}, row {}: the parent links of trace {} loop, so span {} encloses itself. '
            || 'Export the trace again, or remove its spans.',
            label, row, trace_id, span_id
        ),
        (trace_id, span_id)
    ) as problem
    from numbered_spans
    inner join stored.files using (file_id)
    where node in (select climb.next_node from climb)
)

select climb.node, agent_name, step_node
from climb
left join agent_spans on climb.agent_node = agent_spans.node
cross join first_loop
where if(problem is null, true, error('Refused: ' || problem))
