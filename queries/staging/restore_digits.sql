-- Replaces an amount that passed through a float by the one in its line, which a float cannot
-- tell from it.

create or replace temp table exact_amounts as
select {number} as exact from {source};

update stored.{kind} as kept
set {amount} = exact_amounts.exact
from exact_amounts
where
    kept.file_id = {file_id}
    and kept.row = exact_amounts.rowid + 1
    and kept.{amount} != exact_amounts.exact
    and abs(kept.{amount} - exact_amounts.exact)::double <= abs(kept.{amount})::double * 1e-15;

drop table exact_amounts;
