-- Each load may pass the same thing over again, and a later one may read it after all.

delete from stored.passed_over as unread
where
    unread.rowid not in (select max(rowid) from stored.passed_over group by name, sha256, part)
    or exists (
        select 1
        from stored.files
        where
            files.sha256 = unread.sha256
            and if(
                unread.part is null,
                files.name = unread.name or not contains(unread.reason, 'ignored'),
                ends_with(files.name, ' [' || unread.part || ']')
            )
    );
