-- An outcome was reviewed more than once. The earliest review decides.
-- severity: medium
-- needs: reviews
-- remedy: Ask the reviewers which decision stands.

with repeated as (
    select outcome_id as id, count(*) as review_count
    from reviews
    where is_known(reviewed_at)
    group by outcome_id
    having count(*) > 1
)

select id as record_id, agent_id, repeated.review_count || ' reviews' as detail, file, row
from outcome_economics
inner join repeated using (id)
