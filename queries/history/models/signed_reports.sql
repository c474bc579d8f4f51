-- The earlier reports to which the exports are held. The program fills it.
-- grain: a report
-- build: given
--   compared: `status`; `trace` if statuses are now read in another way; `action` for 0.1.0.
--   digests: Those of its files of traces and telemetry.
--   rejected: The rows of those files that it left out.

create temp table signed_reports (
    report integer, compared varchar, digests varchar[], rejected bigint
)
