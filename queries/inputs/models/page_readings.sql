-- Pages do not say which listing they are of. A stretch can be read as one listing in three ways:
-- its `own` pages; with those of a `near` total, in any month; or with the whole pages of its
-- months that announced less, before the listing had `grown`.
-- grain: a stretch of pages, a reading and a page

with pages as (
    select
        *,
        min(first_month) over (partition by kind, total) as total_from,
        max(last_month) over (partition by kind, total) as total_to
    from api_pages
    where not is_copy
)

select kind, stretches.stretch, readings.reading, pages.file_id, pages.total, pages.row_count
from page_stretches as stretches
inner join pages using (kind)
cross join (values ('own'), ('near'), ('grown')) as readings (reading)
where
    pages.stretch = stretches.stretch
    or case readings.reading
        when 'near'
            then not pages.is_whole and 10 * abs(pages.total - stretches.total) <= stretches.total
        when 'grown'
            then
                pages.is_whole and pages.total < stretches.total
                and pages.total_from <= stretches.last_month
                and pages.total_to >= stretches.first_month
    end
