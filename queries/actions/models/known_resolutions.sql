-- The resolutions that had been recorded at as-of.
-- grain: a resolution

select
    * replace (
        coalesce(observed_at, recorded_at) as observed_at,
        coalesce(recorded_at, observed_at) as recorded_at
    ),
    basis = 'reconciliation' and coalesce(source = 'system', false) as is_read_back_answer,
    basis in ('read_back', 'callback') or is_read_back_answer as is_confirming
from resolutions
where is_known(coalesce(recorded_at, observed_at))
