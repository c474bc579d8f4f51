-- Each field's text, whichever column or object holds it.

with opened as (
    select file_index as table_index, {objects} from {source}
)

select table_index, {texts}, case {problems} end as cell_problem
from opened
