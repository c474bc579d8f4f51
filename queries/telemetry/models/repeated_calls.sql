-- The spans that record a tool call which another span records too.
-- grain: such a span
-- build: table
--   call_node: The outermost span of the call.

with recursive nested as (  -- noqa: PRS
    select
        inner_link.node,
        outer_link.node as outer_node,
        inner_class.role,
        inner_class.called as inner_name,
        outer_class.called as outer_name,
        inner_class.role in ('mcp_client', 'mcp_server') as is_mcp
    from span_links as inner_link
    inner join span_ancestry on inner_link.parent_node = span_ancestry.node
    inner join span_links as outer_link on span_ancestry.step_node = outer_link.node
    inner join tool_classes as inner_class on inner_link.class_no = inner_class.class_no
    inner join tool_classes as outer_class on outer_link.class_no = outer_class.class_no
),

-- A framework may put the server's name before that of an MCP tool.
alike as (
    select node, outer_node, role
    from nested
    where
        coalesce(inner_name = outer_name, true)
        or (
            is_mcp
            and ends_with(outer_name, inner_name)
            and outer_name[-length(inner_name) - 1] in ('_', '-', '.', ':', '/')
        )
),

-- Two requests within one span are two calls. The span itself tells of the last.
attempts as (
    select
        alike.node,
        outer_node,
        own.span_id,
        own.started_at,
        row_number() over (
            partition by outer_node, alike.role order by own.started_at desc, own.span_id desc
        ) as from_last
    from alike
    inner join numbered_spans as own on alike.node = own.node
    inner join numbered_spans as around on alike.outer_node = around.node
    where coalesce(own.tool_call_id = around.tool_call_id, true) or alike.role != 'tool'
),

links as (
    select node, outer_node as same_as from attempts where from_last = 1
    union all
    select
        node,
        first_value(node) over (
            partition by outer_node, from_last order by started_at, span_id
        ) as same_as
    from attempts
    where from_last > 1
),

climb (node, call_node) using key (node) as (
    select node, same_as from links where node != same_as
    union all
    select climb.node, above.call_node
    from climb
    inner join recurring.climb as above on climb.call_node = above.node
)

select node, call_node from climb
