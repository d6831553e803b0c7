"""What `brief` tells a newcomer."""

import json

import pytest

from tests.trees import write

LABELS = ("about:", "frameworks:", "entry points:", "build:", "test:")
SCRIPTS = json.dumps(
    {"scripts": {"build": "vite build", "test": "vitest"}, "devDependencies": {"vitest": "3"}}
)
README = """
    <p align="center"><img src="logo.png"></p>

    # Shop
    [![CI](https://example.com/ci.svg)](https://example.com/ci)

    We are glad to announce the release of version 2!

    **Shop** is a small [till](docs/till.md) for markets. It has no database.
"""
CASES = {
    "an application with a front end": (
        {
            "pyproject.toml": '[project]\ndescription = "Sells books."\ndependencies = ["django"]\n'
            '[project.scripts]\nshop = "shop.cli:main"\n',
            "manage.py": "import django\n",
            "shop/tests.py": "def test_a(): ...\n",
            "examples/demo/main.py": "print(1)\n",
            "ui/package.json": SCRIPTS,
            "ui/pnpm-lock.yaml": "\n",
            "ui/src/main.ts": "console.log(1);\n",
            "ui/src/a.test.ts": "it('a', () => {});\n",
        },
        [
            "about: Sells books.",
            "frameworks: Django",
            "entry points: shop = shop.cli:main, manage.py, ui/src/main.ts",
            "build: `cd ui && pnpm run build`",
            "test: `python manage.py test`, `cd ui && pnpm run test`",
        ],
    ),
    "a task of the root comes before the tool's command": (
        {
            "README.md": README,
            "go.mod": "module shop\n",
            "Makefile": "build := x\ntest: lint\n\tgo test -race ./...\n",
            "cmd/shop/main.go": "package main\n\nfunc main() {}\n",
        },
        [
            "about: Shop is a small till for markets.",
            "entry points: cmd/shop/main.go:3",
            "build: `go build ./...`",
            "test: `make test`",
        ],
    ),
    "applications in a workspace": (
        {
            "package.json": '{"scripts": {"build:watch": "tsc -w", "build:production": "tsc"}}',
            "apps/api/src/main.ts": "console.log(1);\n",
        },
        ["entry points: apps/api/src/main.ts", "build: `npm run build:production`"],
    ),
    "manifests that are half written": (
        {"pyproject.toml": "[project\n", "package.json": '{"description": 1, "scripts": [], "bin": 2}'},
        [],
    ),
}


@pytest.mark.parametrize(("files", "expected"), CASES.values(), ids=CASES)
def test_orientation(root, project, files, expected):
    write(root, files)
    assert [line for line in project.call("brief").text.split("\n") if line.startswith(LABELS)] == expected
