-- The score after each step, held within its bounds every time. A block of steps moves any score
-- by its sum, but no further than it moves the two bounds. So only the blocks are walked one by
-- one, and the steps of all blocks run side by side.
-- grain: a step
-- build: table

with recursive blocks as materialized (
    select
        agent_id,
        block,
        list(step order by place) as steps,
        sum(step)::integer as shift,
        -- The linter cannot read a `lambda` of two arguments.
        list_reduce(  -- noqa: PRS
            steps, lambda s, step: within_bounds(s + step), setting('/trust/minimum')::integer
        ) as lowest,
        list_reduce(
            steps, lambda s, step: within_bounds(s + step), setting('/trust/maximum')::integer
        ) as highest
    from trust_steps
    group by agent_id, block
),

starts (agent_id, block, score) as (
    select
        agent_id,
        block,
        within_bounds(coalesce(listed_scores.closing, setting('/trust/start')::integer)) as score
    from blocks
    left join listed_scores using (agent_id)
    where block = 0
    union all
    select agent_id, block + 1 as block, least(greatest(score + shift, lowest), highest) as score
    from starts
    inner join blocks using (agent_id, block)
),

walked (agent_id, place, score, steps) as (
    select agent_id, block * 64 as place, within_bounds(score + steps[1]) as score, steps
    from blocks
    inner join starts using (agent_id, block)
    union all
    select
        agent_id,
        place + 1 as next_place,
        within_bounds(score + steps[place % 64 + 2]) as next_score,
        steps
    from walked
    where place % 64 + 1 < len(steps)
)

select trust_steps.*, walked.score
from trust_steps
inner join walked using (agent_id, place)
