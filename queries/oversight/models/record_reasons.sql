-- What the records add to the conclusion. No exception excuses a change to a signed month.
-- grain: a finding, or a kind of record

select code, null::varchar as subject, null::varchar as agent_id, count(*) as count
from findings
where code = 'history_changed'
group by code
union all
select 'records_unplaced', kind, null, records from unplaced
union all
select 'high_finding', code, null, sum(cases)
from open_high_findings
where code != 'history_changed'
group by code
