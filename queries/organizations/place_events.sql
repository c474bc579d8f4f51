-- Gives each audit event its home, with its whole chain. An event can be edited to name another
-- organization, so another's home is believed only where no break of ours could hide in it.

create temp table claims as
with subjects as (
    select subject_id, only_one(home) as home
    from (select unnest([subject_id, own_id]) as subject_id, home from homes)
    group by subject_id
)

select
    event.rowid as row_id,
    event.file_id,
    event.standing,
    event.chain,
    event.hash,
    event.previous_hash,
    -- Where links alone make a chain, its file stands for it.
    coalesce('chain ' || event.chain, 'file ' || event.file_id) as unit,
    event.content not in ('content_changed', 'duplicate_key', 'unmatched') as is_sound,
    event.content = 'ok' and event.organization_id is not null and event.is_placed_by_folder is null
    and list_contains(getvariable('sealing_recipes'), event.recipe) as is_sealed,
    coalesce(
        composed(event.organization_id), subjects.home, agent_homes.home, run_homes.home
    ) as claim
from stored.audit_events as event
left join subjects on composed(event.subject_id) = subjects.subject_id
left join agent_homes on composed(event.agent_id) = agent_homes.agent_id
left join run_homes on composed(event.chain) = run_homes.run_id;

create temp table neighbours as
with links as (
    select child.row_id, parent.row_id as other_id
    from claims as child
    inner join claims as parent on child.previous_hash = parent.hash
)

select row_id, other_id from links
union all
select other_id, row_id from links;

-- Organizations may each have a chain of one name. If its links join them, it is nobody's.
create temp table events as
with believed as (
    select
        *,
        if(is_sound or not bool_or(is_sound) over (partition by unit), claim, null) as vote
    from claims
),

shared as (
    select one.unit
    from neighbours
    inner join believed as one using (row_id)
    inner join believed as other on neighbours.other_id = other.row_id and one.unit = other.unit
    where one.vote != other.vote
    union
    select unit
    from believed
    group by unit
    having min(vote) != max(vote) and count(claim) < count(*)
),

units as (
    select unit, only_one(vote) as sole_home, count(vote) > 0 as has_vote
    from believed
    group by unit
)

select
    believed.*,
    case
        when unit in (select shared.unit from shared) or not has_vote then null
        -- A changed event that names another organization than its chain's must link to the chain.
        when not is_sound and claim != sole_home and row_id not in (
            select neighbours.row_id
            from neighbours
            inner join believed as other on neighbours.other_id = other.row_id
            where other.is_sound
        ) then claim
        else coalesce(sole_home, claim)
    end as home
from believed
inner join units using (unit);

insert into homes by name
with beside as (
    select
        neighbours.row_id,
        bool_or(other.home = getvariable('organization')) as touches_ours,
        bool_or(other.home != getvariable('organization') and other.is_sound) as touches_theirs
    from neighbours
    inner join events as other on neighbours.other_id = other.row_id
    group by neighbours.row_id
),

judged as (
    select
        events.*,
        coalesce(beside.touches_ours, false) as touches_ours,
        coalesce(beside.touches_theirs, false) as touches_theirs,
        not is_sound or coalesce(previous_hash not in (select hash from claims), false) as is_faulty
    from events
    left join beside using (row_id)
)

select
    'audit_events' as kind,
    row_id,
    file_id,
    standing,
    case
        when home = getvariable('organization')
            then if(not is_sound and touches_theirs and not touches_ours, null, home)
        when touches_ours then null
        when bool_or(is_sealed) over part then if(is_sound or touches_theirs, home, null)
        when not bool_or(is_faulty) over part then home
    end as home
from judged
window part as (partition by unit, home);
