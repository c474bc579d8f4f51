-- An auditor settled an execution, which only an admin or an approver may do.
-- severity: high
-- needs: executions
-- remedy: Have an admin or an approver check the finding, and review the person's role.

select
    execution_id as record_id,
    execution.agent_id,
    'Settled by an auditor' as detail,
    settlement.file,
    settlement.row
from known_settlements as settlement
inner join execution_states as execution using (execution_id)
where in_period(execution.timestamp) and settlement.role = 'auditor'
