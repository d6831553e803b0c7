"""Frameworks as data, and the running of their queries. Nothing here is stored in the index.

A framework is one folder under `catalog/`. Its `framework.toml` says what switches it on. Each *topic*, such as
routes, adds a query, a few keys and a marked fixture: `routes.scm`, `routes.toml` and `fixture_routes/`.

    source = SourceFile.of("app.py", "python", b'@app.get("/books")\\ndef books(): ...\\n')
    [match] = matches_in(source, flask_routes)
    match.captures["handler"].text  # "books"
    match.term("path")              # Text(value="/books")

`spec` reads the keys, `matches` runs a query, and `expressions` turns what it captured into `terms`, which are
plain records. `graph.frameworks` gives them their meaning across files.
"""
