-- The spans that record a tool call, which follows from their role and their names alone.
-- grain: a role, a span's name and a tool's name
-- build: table
--   called: The tool's name. Empty for an MCP span that does not give it.
--   entry: The entry under `[tools]` that applies.

with spelled as (
    select distinct role, span_name, tool_name
    from spans
    where role is null or role not in ('model', 'agent', 'handoff')
),

named as (
    select
        *,
        coalesce(role != 'other', false) as is_marked,
        case
            when not is_marked then span_name
            when tool_name is not null then tool_name
            when role != 'tool' and ends_with(span_name, 'tools/call') then null
            else regexp_replace(span_name, '^(execute_tool|(.* )?tools/call) ', '')
        end as called
    from spelled
),

-- A bare `*` classes every tool, but does not make a tool of every span.
matched as (
    select named.*, entry, is_read
    from named
    left join tool_entries
        on (called = entry or called glob entry) and (is_marked or not is_bare)
    where is_marked or entry is not null
    qualify row_number() over (
        partition by role, span_name, tool_name
        order by called = entry desc, length(entry) desc, entry
    ) = 1
)

select row_number() over ()::integer as class_no, * exclude (is_marked)
from matched
