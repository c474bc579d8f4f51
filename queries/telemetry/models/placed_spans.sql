-- Every span, with its agent.
-- grain: a span

with labels as (select file_id, min(label) as label from stored.files group by file_id),

-- A trace's name may be on any of its spans. Without one, it is called after its first span.
trace_names as (
    select
        trace_id,
        coalesce(min(trace_name), min(span_name) filter (parent_span_id is null)) as known_name,
        count(trace_name) > 0 as is_stated
    from spans
    where
        (trace_name is not null or parent_span_id is null)
        and (service is null or starts_with(service, 'unknown_service'))
    group by trace_id
),

named as (
    select
        own.* exclude (agent_name),
        span_links.* exclude (node, agent_name),
        coalesce(
            span_links.agent_name,
            above.agent_name,
            own.agent_name,
            if(is_stated and starts_with(service, 'unknown_service'), null, service),
            known_name,
            'unknown'
        ) as stated_agent
    from numbered_spans as own
    inner join span_links using (node)
    left join span_ancestry as above on span_links.parent_node = above.node
    left join trace_names using (trace_id)
)

select
    named.* exclude (stated_agent),
    coalesce(agent_aliases.known_as, stated_agent) as agent_id,
    labels.label as file
from named
left join agent_aliases on named.stated_agent = agent_aliases.alias
left join labels using (file_id)
