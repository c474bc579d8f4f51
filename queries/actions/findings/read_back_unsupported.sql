-- A confirmation is credited to a read-back check, but no exported attempt gave that answer.
-- severity: high
-- needs: read_back_attempts
-- remedy: Check that the export of attempts is complete. If it is, ask the vendor what the
-- remedy: confirmation rests on.

with unsupported as (
    select resolution.*
    from known_resolutions as resolution
    anti join known_attempts as attempt
        on
            resolution.trace_id = attempt.trace_id
            and resolution.resolved_status = attempt.answer
            and coalesce(
                resolution.span_no = attempt.span_no,
                list_contains(attempt.rival_spans, resolution.span_no)
            )
    -- Attempts that this tool made say nothing about the vendor's own checks.
    where
        resolution.is_read_back_answer
        and (
            resolution.origin is not null
            or exists (
                select 1
                from read_back_attempts as made
                where made.origin is null
            )
        )
)

select
    trace_id as record_id,
    period_traces.agent_id,
    of_span('No attempt answered ' || unsupported.resolved_status, period_traces.span_id) as detail,
    unsupported.file,
    unsupported.row
from unsupported
inner join period_traces using (trace_id, span_no)
