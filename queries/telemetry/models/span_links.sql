-- Each span's parent, if that was given too.
-- grain: a span
-- build: table
--   class_no: Its row of `tool_classes`, if it records a tool call.
--   agent_name: The agent, if it is an agent's span that names one.

select
    child.node,
    parent.node as parent_node,
    tool_classes.class_no,
    coalesce(child.role = 'model', false) as is_model,
    coalesce(child.role != 'other', false) or tool_classes.class_no is not null as is_step,
    case
        when child.role = 'agent' then coalesce(
            child.agent_name, nullif(regexp_replace(child.span_name, '^invoke_agent( |$)', ''), '')
        )
    end as agent_name
from numbered_spans as child
left join numbered_spans as parent
    on child.trace_id = parent.trace_id and child.parent_span_id = parent.span_id
left join tool_classes
    on
        child.span_name = tool_classes.span_name
        and child.role is not distinct from tool_classes.role
        and child.tool_name is not distinct from tool_classes.tool_name
