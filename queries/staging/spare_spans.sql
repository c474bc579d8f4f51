-- Spans share their trace's id. Where each has an id of its own, none is a copy.

delete from repeats
where trace_id in (
    select trace_id from repeats group by trace_id having count(distinct span_id) = count(*)
);
