-- What the thresholds add to the conclusion.
-- grain: a threshold that is not met
-- needs: thresholds

select
    if(result = 'missed', 'threshold_missed', 'threshold_no_data') as code,
    threshold as subject,
    agent_id,
    1 as count
from thresholds
where result != 'met'
