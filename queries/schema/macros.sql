-- Arithmetic and spelling that the figures share. Division is done in whole numbers, because
-- DuckDB divides decimals as floats, and a float can fall on the wrong side of a half.

-- An accent is one character or a letter and a mark. DuckDB's function would stop at a NUL.
create temp macro composed(raw) as
if(contains(raw, chr(0)), raw, nfc_normalize(raw));

create temp macro name_key(raw) as regexp_replace(lower(composed(raw)), '[^\pL\pN]', '', 'g');

create temp macro half_up(numerator, denominator) as (
    sign(numerator)
    * ((2 * abs(numerator::hugeint) + denominator) // nullif(2 * denominator::hugeint, 0))
)::decimal(30, 0);

create temp macro percent(part, whole) as half_up(1000 * part::hugeint, whole) * 0.1;

create temp macro minutes(micros) as half_up(micros, 6000000) * 0.1;

-- 100 times the percentile of a sorted list, by linear interpolation: always a whole number.
create temp macro percentile_100(sorted, pct) as (
    sorted[(len(sorted) - 1) * pct // 100 + 1]::hugeint * (100 - (len(sorted) - 1) * pct % 100)
    + sorted[((len(sorted) - 1) * pct + 99) // 100 + 1]::hugeint * ((len(sorted) - 1) * pct % 100)
);

create temp macro percentile_minutes(sorted, pct) as
half_up(percentile_100(sorted, pct), 600000000) * 0.1;

create temp macro micros_between(earlier, later) as
epoch_us(later::timestamptz) - epoch_us(earlier::timestamptz);

create temp macro is_known(moment) as moment <= getvariable('as_of');

-- A time with no fraction may have been cut to the second.
create temp macro at_latest(moment) as make_timestamptz(
    epoch_us(moment::timestamptz) + if(epoch_us(moment::timestamptz) % 1000000 = 0, 999999, 0)
);

create temp macro in_period(moment) as
moment >= getvariable('period_start') and moment < getvariable('period_end');

create temp macro in_period_or_prior(moment) as
moment >= getvariable('prior_start') and moment < getvariable('period_end');

create temp macro iso(moment) as
strftime(make_timestamp(epoch_us(moment::timestamptz)), '%Y-%m-%dT%H:%M:%S.%gZ');

-- A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first. In some
-- languages it also starts a cell after a semicolon, a tab or a line break, whatever the quotes.
-- An apostrophe gets one too, so that dropping one at each such place gives the text back.
create temp macro inert_within(cell) as if(
    contains(cell, ';') or contains(cell, chr(9))
    or contains(cell, chr(10)) or contains(cell, chr(13)),
    regexp_replace(cell, '([;\t\r\n])([ "]*[-=+@''])', '\1''\2', 'g'),
    cell
);

create temp macro inert(cell) as
if(ascii(cell) in (9, 13, 39, 43, 45, 61, 64), '''' || inert_within(cell), inert_within(cell));

-- Orders a record's versions: the latest that was known at as-of, else the earliest.
create temp macro version_order(updated_at) as (
    not is_known(updated_at), abs(micros_between(updated_at, getvariable('as_of')))
);

-- Of each record's dated versions the one for as-of, unless an undated version is further along.
create temp macro counting_versions(versions, record_id, progress) as table
    with candidates as (
        select *
        from query_table(versions)
        qualify row_number() over (
            partition by record_id, updated_at is null
            order by version_order(updated_at), progress desc
        ) = 1
    )

    select *
    from candidates
    qualify
        row_number() over (partition by record_id order by progress desc, updated_at is null) = 1;

-- What its resolutions make of a trace, or of a group of traces that are alike.
create temp macro with_states(spans) as table
    select
        *,
        coalesce(resolved_outcome, status) as current_outcome,
        status = 'effect_unconfirmed' as was_unconfirmed,
        was_unconfirmed and has_confirmation as is_confirmed_later,
        is_action and (not was_unconfirmed or is_confirmed_later) as is_confirmed,
        was_unconfirmed and resolved_outcome is null as is_backlog,
        was_unconfirmed and resolved_outcome is not null and not has_confirmation as is_closed,
        is_action and resolved_outcome is not null as is_resolved,
        is_resolved and resolved_outcome = 'contradicted' as is_contradicted,
        is_resolved and not was_unconfirmed and resolved_outcome not in (status, 'contradicted')
            as is_overturned,
        is_confirmed_later and resolved_outcome in ('error', 'timeout') as is_confirmed_failed
    from query_table(spans);

-- Coverage, from counts of actions. With no actions it is null, never 0 or 100.
create temp macro with_coverage(counts) as table
    select
        * replace (
            nullif(total, 0) as total,
            if(total > 0, confirmed, null) as confirmed,
            if(total > 0, unevidenced_success, null) as unevidenced_success,
            if(total > 0, backlog, null) as backlog
        ),
        if(total > 0, total - confirmed, null) as unconfirmed,
        if(total > 0, confirmed - unevidenced_success, null) as evidenced,
        percent(confirmed, total) as coverage_pct,
        percent(evidenced, total) as evidenced_pct
    from query_table(counts);

-- What a span's resolutions add up to. One bit for each status is far cheaper than the words.
create temp macro joint_outcome(resolved_status) as
case bit_or(case resolved_status when 'success' then 1 when 'timeout' then 2 else 4 end)
    when 1 then 'success'
    when 2 then 'timeout'
    when 4 then 'error'
    else 'contradicted'
end;

-- What the effects that an action names say of it. The heaviest decides. Null if there are none.
create temp macro system_verdict(weight, is_own) as case
    when max(weight) = 3 then 'refuted'
    when max(weight) = 1 and bool_or(weight = 1 and is_own) then 'corroborated'
    when max(weight) = 1 then 'duplicate'
    when max(weight) in (0, 2) then 'inconclusive'
end;

create temp macro in_agent_scope(agent_id) as
getvariable('agent') is null or agent_id = getvariable('agent');

create temp macro in_environment(environment) as
getvariable('environment') is null or environment = lower(getvariable('environment'));

create temp macro action_id(trace_id, span_id) as concat_ws('/', trace_id, span_id);

create temp macro of_span(words, span_id) as words || coalesce(' (span ' || span_id || ')', '');

create temp macro strictness_rank(strictness) as
list_position(['off', 'monitor', 'strict'], strictness);

create temp macro setting(pointer) as getvariable('settings') ->> pointer;

create temp macro hours(micros) as half_up(micros, 360000000) * 0.1;

create temp macro count_map(word, tally) as map_from_entries(
    coalesce(list_sort(list((word, tally)) filter (word is not null)), [])
);

-- Adding an interval goes through the calendar, which is far slower.
create temp macro later_by(moment, micros) as
make_timestamptz(epoch_us(moment::timestamptz) + micros::bigint);

-- How far along a record is. Every final status is 10.
create temp macro execution_progress(status) as
case status
    when 'waiting_for_approval' then 1 when 'approved' then 2 when 'sending' then 3 else 10
end;

create temp macro outcome_progress(status, review_status) as
case
    when status = 'pending' then 1
    when status = 'disputed' then 11
    when status = 'awaiting_human_review' or review_status = 'pending' then 2
    else 10
end;

-- Money is added up in whole attodollars (1e-18), so that even a shared cost loses nothing.
create temp macro picos(amount) as (amount * 1000000000000)::hugeint;

create temp macro attos(amount) as picos(amount) * 1000000;

create temp macro dollars(sum_attos, parts) as
half_up(sum_attos, 1000000000000::hugeint * parts) * 0.000001;

create temp macro within_bounds(score) as least(
    greatest(score, setting('/trust/minimum')::integer), setting('/trust/maximum')::integer
);

-- Execlave's limits are in characters. Bytes are quicker to count, and never fewer.
create temp macro longer(cell, most) as if(strlen(cell) > most, length(cell) > most, false);

create temp macro overlong(acknowledgement_id, effect_ref, detail) as case
    when longer(acknowledgement_id, 255) then 'acknowledgementId is over 255 characters'
    when longer(effect_ref, 512) then 'effectRef is over 512 characters'
    when longer(detail, 2000) then 'detail is over 2,000 characters'
end;

create temp macro stretch_digest(event_hash, fields_digest) as
sha256(array_to_string(list_sort(list(event_hash || fields_digest)), ''));

create temp macro sorted_set(word) as coalesce(list_sort(list(distinct word)), []);

create temp macro resolution_note(observed_at, resolved_status, basis) as
coalesce(iso(observed_at), 'undated') || ' ' || resolved_status || ' (' || basis || ')';

create temp macro resolution_line(observed_at, resolved_status, basis) as
array_to_string(list_sort(list(resolution_note(observed_at, resolved_status, basis))), '; ');
