-- A resolution could be about several spans of its trace, so it resolves none of them.
-- severity: medium
-- needs: resolutions
-- remedy: Post the resolution again, with the acknowledgementId or effectRef of one span.

select
    trace_id as record_id,
    min(span.agent_id) as agent_id,
    'It could be about ' || len(resolution.rival_spans) || ' spans' as detail,
    resolution.file,
    resolution.row
from odd_resolutions as resolution
inner join period_traces as span using (trace_id)
where resolution.is_ambiguous and list_contains(resolution.rival_spans, span.span_no)
group by trace_id, resolution.rival_spans, resolution.file, resolution.row
