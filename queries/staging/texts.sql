-- Each field's text, whichever column or object holds it.

select file_index as table_index, {texts}, case {problems} end as cell_problem
from {source}
