"""Everything an index holds, without its ids, so that two indexes can be compared."""

import shutil
from contextlib import closing

from codepith.index.index import Index, Wait
from codepith.workspace.workspace import Workspace


def dump(root):
    with closing(Index(Workspace(root))) as index:
        index.refresh(Wait.TO_THE_END)
        with index.snapshot() as view:
            return dump_view(view)


def dump_view(view):
    db = view.db
    grams = dict(db.execute("SELECT file, bits FROM grams"))
    files = {
        path: (file[1:], [symbol[1:] for symbol in view.symbols_in(file)], view.uses(file), grams[file.id])
        for path, file in view.files.items()
    }
    tables = [
        row for row in db.execute("PRAGMA main.table_list").fetchall() if row[2] in ("table", "virtual")
    ]
    counts, postings = {}, {}
    for _, name, kind, *_ in tables:
        if kind == "virtual":
            db.execute(f"CREATE VIRTUAL TABLE IF NOT EXISTS temp.{name}_v USING fts5vocab(main, {name}, row)")
            postings[name] = db.execute(f"SELECT * FROM temp.{name}_v").fetchall()
        elif name != "survey" and "vector" not in name:
            counts[name] = db.execute(f"SELECT count(*) FROM {name}").get
    return {"files": files, "skipped": view.skipped(), "rows": counts, "postings": postings}


def fresh_dump(root, scratch):
    """Of a copy of the tree, indexed from nothing."""
    shutil.rmtree(scratch, ignore_errors=True)
    shutil.copytree(root, scratch, symlinks=True, ignore=shutil.ignore_patterns(".codepith"))
    return dump(scratch)
