-- What the report comes to, and why. The gravest reason decides, and the exit code follows.
-- grain: one row
-- build: table
-- report: conclusion
--   result: `not_met`, `incomplete`, `met_with_findings` or `met`. It needs no threshold to be set.
--   reasons: Each `code`, gravest first, with its `subject`, `agent_id`, `count` and own `result`.

with ranks (place, code, result) as (
    values
    (1, 'chain_broken', 'not_met'),
    (2, 'history_changed', 'not_met'),
    (3, 'threshold_missed', 'not_met'),
    (4, 'records_unplaced', 'incomplete'),
    (5, 'chain_incomplete', 'incomplete'),
    (6, 'threshold_no_data', 'incomplete'),
    (7, 'high_finding', 'met_with_findings')
),

reasons as (
    select code, subject, agent_id, count::bigint as count from every_reason
)

select
    coalesce(arg_min(result, place), 'met') as result,
    coalesce(
        list(
            struct_pack(code, subject, agent_id, count, result)
            order by place asc, agent_id asc nulls first, count desc, subject asc
        ),
        []
    ) as reasons
from reasons
inner join ranks using (code)
