-- Stores what the exact serialiser found.

update stored.audit_events as kept
set content = judged.content, recipe = judged.recipe
from
    read_csv(
        $path,
        header = false,
        auto_detect = false,
        columns = struct_pack(id := 'bigint', recipe := 'varchar', content := 'varchar')
    ) as judged
where kept.rowid = judged.id;
