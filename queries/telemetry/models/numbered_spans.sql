-- The spans, each with a number, which is far cheaper to join on than its two ids.
-- grain: a span

select rowid::uinteger as node, *
from stored.spans
where standing is null or standing = 'merged'
