-- Whether an id is that of any trace, execution or outcome, at any time.

select trace_id from action_records where trace_id = $id
union all
select execution_id from executions where execution_id = $id
union all
select id from outcomes where id = $id
