"""Installed dependencies, read on demand. Nothing in them is indexed, searched, written or run.

    # app.py                       # .venv/lib/python3.12/site-packages/flask/__init__.py
    from flask import Blueprint    from .blueprints import Blueprint

The ordinary resolver stops at `flask`, an external name. `units.InstalledUnits` is the same project with its libraries
in sight: where the project's module lookup finds nothing, it asks that language's *installation* (`python`,
`javascript`, `go`, `rust`), which knows where the installer puts things. A second resolver then follows the import
through each re-export, and parses only the files on the way. `graph.libraries` asks it for the tools, and
`receivers` settles guesses for the account.
"""
