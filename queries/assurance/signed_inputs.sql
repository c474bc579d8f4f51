-- The files that the report under check names, for the conditions in `changes.toml`.

create or replace temp view signed_inputs as
select
    listed.value ->> 'sha256' as sha256,
    listed.value ->> 'kind' as kind,
    try_cast(listed.value ->> 'rows' as bigint) as row_count,
    try_cast(listed.value ->> 'rejected' as bigint) as rejected
from json_each(getvariable('signed_inputs')) as listed
