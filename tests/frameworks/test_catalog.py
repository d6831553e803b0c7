"""Checks every framework's folder: its keys, its queries, and the edges that its fixtures mark.

A comment `=> request Books.get` says that a certain edge of that kind and target starts on its line, and `=>?`
that a possible one does. Commas join several. Every edge of a framework must be marked.
"""

import re
import shutil
from pathlib import Path

import pytest

from codepith.graph.edges import REFERENCES, EdgeKind
from codepith.syntax.frameworks.matches import compiled_query
from codepith.syntax.frameworks.spec import CATALOG, frameworks, topic_kinds, topic_of
from codepith.syntax.schema import validate
from codepith.syntax.spec import spec_of
from tests.graph.marks import opened
from tests.trees import write

KINDS = frozenset(EdgeKind) - REFERENCES - {EdgeKind.CONTAINS, EdgeKind.WIRING}
FIXTURES = sorted(Path(CATALOG).glob("*/fixture_*"))
MARK = re.compile(rf"=>(\??) ({'|'.join(KINDS)}) ([^\s,]+)")


def lines_of(folder):
    for path in sorted(folder.rglob("*")):
        if path.is_file() and path.suffix != ".pyc":
            for number, line in enumerate(path.read_text(encoding="utf-8").split("\n"), 1):
                yield path.relative_to(folder).as_posix(), number, line


def described(edge):
    return edge.file.path, edge.location.line, "" if edge.certain else "?", edge.kind, edge.target.qualified


@pytest.mark.parametrize("framework", frameworks(), ids=lambda each: each.name)
def test_a_folder_is_valid_and_each_topic_has_a_fixture(framework):
    validate(framework)
    folder = Path(CATALOG, framework.name)
    for topic in {path.name.partition(".")[0] for path in folder.glob("*.*")} - {"framework"}:
        spec = topic_of(framework, topic_kinds()[topic])
        validate(spec)
        assert (folder / f"fixture_{topic}").is_dir()
        for language in spec.languages:
            if spec_of(language).grammar and not spec_of(language).parsing.injections:
                compiled_query(framework.name, topic, language)


@pytest.mark.parametrize("folder", FIXTURES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_every_edge_is_as_marked_from_both_ends(folder, root):
    expected = {
        (path, number, *mark) for path, number, line in lines_of(folder) for mark in MARK.findall(line)
    }
    shutil.copytree(folder, root, dirs_exist_ok=True)
    with opened(root) as (view, relations):
        outgoing = [edge for file in view.files.values() for edge in relations.edges_in(file, KINDS)]
        observed = set(map(described, outgoing))
        assert (sorted(observed - expected), sorted(expected - observed)) == ([], []), "(unmarked, not found)"
        targets = {edge.target for edge in outgoing}
        incoming = {described(edge) for each in targets for edge in relations.edges_to([each], KINDS)}
        assert incoming == observed


@pytest.mark.parametrize(
    ("files", "titles"),
    [
        ({"a.py": "from flask import Flask\n"}, ["Flask"]),
        ({"a.py": "import os, django.db\n"}, ["Django"]),
        ({"a.py": "import flask_like\nfrom .django import x\nprint('flask')  # import flask\n"}, []),
        ({"a.js": "const express = require('express')\n"}, ["Express"]),
        ({"a.ts": "import {\n  Get,\n} from '@nestjs/common'\n"}, ["NestJS"]),
        ({"a.js": "next()\n", "package.json": '{"dependencies": {"next": "15"}}'}, ["Next.js"]),
        ({"a.js": "next()\n", "package.json": '{"dependencies": {"next-tick": "1"}}'}, []),
        ({"a.go": 'package a\n\nimport (\n\tr "github.com/go-chi/chi/v5"\n)\n'}, ["chi"]),
        ({"a.rb": "1\n", "Gemfile": "gem 'rails'\n"}, ["Rails"]),
        ({"notes.md": "import flask\n"}, []),
    ],
)
def test_a_framework_is_on_when_imported_or_declared(files, titles, root):
    write(root, files)
    with opened(root) as (_, relations):
        assert relations.frameworks() == titles
