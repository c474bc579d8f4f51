-- Traces with the fields that execlave-sdk sends, and their resolutions.
-- Every draw is a hash of the row number, so the thread count changes nothing.
create macro draw(n, label) as (md5_number(label || n) % 1000000)::integer / 1e6;
create macro iso(moment) as strftime(moment, '%Y-%m-%dT%H:%M:%S.000Z');
create macro prose(size) as left(repeat('Please refund the returned jacket. ', size // 35 + 1), size);

create table actions as
with draws as (
    select
        range as n,
        draw(n, 'status') as kind,
        (kind - getvariable('unconfirmed')) / (1 - getvariable('unconfirmed')) as rest
    from range(getvariable('size'))
)

select
    n,
    n * getvariable('files') // getvariable('size') as part,
    getvariable('start')::timestamp + to_seconds(n * getvariable('seconds') // getvariable('size'))
        as traced_at,
    -- Squared, so that a few agents do much of the work.
    floor(pow(draw(n, 'agent'), 2) * getvariable('agents'))::integer as agent,
    case
        when rest < 0 then 'effect_unconfirmed'
        when rest < 0.88 then 'success'
        when rest < 0.93 then 'error'
        when rest < 0.95 then 'timeout'
        when rest < 0.98 then 'policy_blocked'
        when rest < 0.99 then 'limit_exceeded'
        else 'flagged_for_review'
    end as status,
    rest between 0 and 0.75 as evidenced,
    -- A few plain successes get a resolution too, so that some are overturned.
    kind < getvariable('unconfirmed') * (1 - getvariable('unresolved'))
    or rest between 0.75 and 0.755 as resolved
from draws;

create view traces as
select
    part,
    'tr_' || left(md5('trace' || n), 16) as "traceId",
    'agent-' || agent as "agentId",
    iso(traced_at) as "timestamp",
    300 + n * 7919 % 5000 as "durationMs",
    status,
    { 'order': n, 'note': prose(getvariable('prompt_length')) } as "input",
    prose(getvariable('prompt_length') // 2) as "output",
    ['gpt-4.1', 'claude-sonnet-4-5', 'claude-haiku-4-5'][1 + agent % 3] as "modelName",
    200 + n * 104729 % 2000 as "promptTokens",
    20 + n * 1299709 % 400 as "completionTokens",
    "promptTokens" + "completionTokens" as "totalTokens",
    ("promptTokens" * 2 + "completionTokens" * 8) / 1e6 as "costUsd",
    'production' as environment,
    case
        when evidenced then map { 'basis': 'read_back', 'effectRef': 'ref_' || n }
        when status = 'effect_unconfirmed'
            then map { 'basis': 'acknowledgement', 'acknowledgementId': 'job_' || n }
    end as "effectEvidence"
from actions;

create table resolutions as
with turns as (
    -- One action in fifty is resolved twice, and some of those are contradicted.
    select
        actions.*,
        n || '/' || turn as label,
        draw(label, 'basis') as how,
        -- Long-tailed, so that a few are recorded after the as-of time.
        traced_at + to_seconds((600 * draw(label, 'lag') / (1.002 - draw(label, 'lag')))::integer)
            as observed_at
    from actions cross join range(2) as turns (turn)
    where resolved and (turn = 0 or n % 50 = 0)
)

select
    part,
    'res_' || left(md5('resolution' || label), 16) as id,
    'tr_' || left(md5('trace' || n), 16) as "traceId",
    if(draw(label, 'outcome') < 0.94, 'success', 'error') as "resolvedStatus",
    case
        when how < 0.55 then 'callback'
        when how < 0.7 then 'read_back'
        when how < 0.9 then 'reconciliation'
        else 'manual'
    end as basis,
    case when how between 0.7 and 0.85 then 'system' when how < 0.9 then 'agent' else 'user' end
        as source,
    'job_' || n as "acknowledgementId",
    iso(observed_at) as "observedAt",
    iso(observed_at + interval 5 seconds) as "recordedAt"
from turns
order by n, label;
