-- The period's records in all of the auditor's files, and the traces on which those disagree.

select records.kind, record_key, files.sha256, trace_at, false as is_disputed
from ({records}) as records
inner join stored.files on records.file = files.label
union all
select files.kind, record_id, files.sha256, null, true
from stored.conflicts
inner join stored.files using (file_id)
where files.kind = 'traces' and field in ('agentId', 'timestamp', 'status')
