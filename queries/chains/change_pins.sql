-- Drops the restarted pins, and those that a restatement's own replace: the last ones inserted.

delete from pins
where
    (
        list_contains(getvariable('restarted_chains'), chain)
        and not list_contains(getvariable('kept_breaks'), chain)
    )
    or rowid not in (select max(rowid) from pins group by chain);
