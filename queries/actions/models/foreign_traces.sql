-- The traces of other organizations. Resolutions and attempts name none, so they go by these.
-- grain: a span of a trace

select trace_id
from stored.traces
where getvariable('organization') is not null and not in_organization(organization_id)
