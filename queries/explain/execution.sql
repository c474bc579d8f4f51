-- Why one execution counts as it does.

select
    agent_id,
    status as recorded_status,
    case
        when not is_unknown then status
        when needs_settling then 'needs_settling'
        else if(happened, 'settled_happened', 'settled_did_not_happen')
    end as derived_status,
    [
        case
            when needs_settling
                then
                    'It was sent and no reliable answer came back. It needs settling: a person '
                    || 'has to look in the target system.'
            when is_unknown
                then
                    'The earliest settlement counts: it '
                    || if(happened, 'happened', 'did not happen')
                    || '. The recorded status stays unknown.'
            when execution_progress(status) < 10 then 'It had not ended.'
            when status = 'succeeded' then 'The target system answered that it did it.'
            when status = 'failed' then 'It ended without an effect.'
            else 'It was stopped before anything was sent.'
        end,
        'It was settled after ' || minutes(micros_to_settle) || ' minutes.'
    ] as reasons
from execution_states
where execution_id = $id
