-- Names each outcome that has no id after its run, its content and its place among equal rows
-- of its file. So equal rows of one file are separate outcomes, and those of another are copies.

update stored.outcomes as kept
set id = named.id
from (
    with digests as (
        select
            rowid as row_id,
            file_id,
            row,
            coalesce(run_id, agent_id) as owner,
            left(sha256(json_array(
                agent_id, run_id, task_type, status, verification_method, epoch_us(completed_at),
                business_value_estimate::varchar, value_currency, cost_usd::varchar
            )::varchar), 12) as digest
        from stored.outcomes
        where id is null
    )

    select
        row_id,
        concat_ws(
            ':', 'sent', owner, digest,
            row_number() over (partition by file_id, owner, digest order by row)
        ) as id
    from digests
) as named
where kept.rowid = named.row_id;
