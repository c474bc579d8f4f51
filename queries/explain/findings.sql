-- The findings about an id, without those about its other spans.

select code, severity, detail
from findings
where
    record_id = $id
    and not exists (
        select 1
        from action_records as traces
        where
            traces.trace_id = $id
            and traces.span_id != $span
            and ends_with(findings.detail, of_span('', traces.span_id))
    )
order by all
