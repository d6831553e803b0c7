"""Module lookup. In each case `calc` is defined in several files, and one file calls it."""

import json

import pytest

from tests.graph.marks import opened
from tests.trees import write

PY, TS, RS = "def calc(): ...\n", "export function calc() {}\n", "pub fn calc() {}\n"
GO = "package lib\n\nfunc Calc() {}\n"


def ts(specifier):
    return f"import {{ calc }} from '{specifier}';\ncalc();\n"


def go(path):
    return f'package main\n\nimport "{path}"\n\nfunc main() {{ lib.Calc() }}\n'


def config(options=(), **keys):
    return json.dumps({"compilerOptions": dict(options), **keys})


def alias(folder):
    return {"paths": {"@/*": [f"{folder}/*"]}}


def crate(name, rest=""):
    return f'[package]\nname = "{name}"\nversion = "0.1.0"\nedition = "2021"\n{rest}\n'


def certain(*paths):
    return dict.fromkeys(paths, "certain")


def possible(*paths):
    return dict.fromkeys(paths, "possible")


NAMESPACE = {"a/src/acme/core/__init__.py": PY, "other/core.py": PY}
IN_NAMESPACE = certain("a/src/acme/core/__init__.py")
PYTHON = {
    "a namespace spans roots": (
        {**NAMESPACE, "b/src/acme/api/x.py": "from acme.core import calc\ncalc()\n"}, IN_NAMESPACE),
    "as a member of the namespace": (
        {**NAMESPACE, "b/src/acme/api/x.py": "from acme import core\ncore.calc()\n"}, IN_NAMESPACE),
    "by a relative import": (
        {**NAMESPACE, "b/src/acme/api/x.py": "from ..core import calc\ncalc()\n"}, IN_NAMESPACE),
    "a sibling may be the library": (
        {"app/integrations/click.py": PY, "app/integrations/x.py": "import click\nclick.calc()\n"},
        possible("app/integrations/click.py")),
    "a script sees its siblings": (
        {"bin/helper.py": PY, "bin/x.py": "import helper\nif __name__ == '__main__':\n    helper.calc()\n"},
        certain("bin/helper.py")),
    "a script in a package may": (
        {"tools/__init__.py": "", "tools/helper.py": PY, "tools/x.py": "from helper import calc\ncalc()\n"},
        possible("tools/helper.py")),
    "unless the project requires that library": (
        {"app/__init__.py": "", "app/celery.py": PY, "app/x.py": "from celery import calc\ncalc()\n",
         "pyproject.toml": '[project]\ndependencies = ["celery[redis]>=5"]\n'},
        {}),
    "a package's module is no library": (
        {"app/__init__.py": "", "app/redis.py": PY, "x.py": "import redis\nredis.calc()\n"}, {}),
    "a fixture's package may not be meant": (
        {"tests/data/requests/__init__.py": PY, "x.py": "import requests\nrequests.calc()\n"},
        possible("tests/data/requests/__init__.py")),
    "nor may another project's script": (
        {"docs/requirements.txt": "", "docs/utils.py": PY, "app/x.py": "import utils\nutils.calc()\n"},
        possible("docs/utils.py")),
    "a root with a stray __init__": (
        {"src/__init__.py": "", "src/utils.py": PY, "tests/x.py": "import utils\nutils.calc()\n"},
        possible("src/utils.py")),
    "settings name the root": (
        {"pyproject.toml": '[tool.setuptools.packages.find]\nwhere = ["python"]\n',
         "python/shop/__init__.py": PY, "x.py": "import shop\nshop.calc()\n"},
        certain("python/shop/__init__.py")),
    "an ignored module is unknown": (
        {".gitignore": "built.py\n", "built.py": "from a import calc\n", "a.py": PY,
         "x.py": "from built import calc\ncalc()\n"},
        possible("a.py")),
    "a missing module is unknown": (
        {"a.py": PY, "x.py": "from .built import *\ncalc()\n"}, possible("a.py")),
}  # fmt: skip

TWO = {"one/u.ts": TS, "two/u.ts": TS}
FIXTURE = {"test/fixtures/react/package.json": '{"name": "react"}', "test/fixtures/react/index.ts": TS}
MEMBER = {"libs/ui/package.json": '{"name": "ui"}', "libs/ui/index.ts": TS, "app/x.ts": ts("ui")}
TYPESCRIPT = {
    "a fixture is no workspace member": (
        {**FIXTURE, "package.json": '{"dependencies": {"react": "^19"}}', "x.ts": ts("react")}, {}),
    "nor is it certain undeclared": (
        {**FIXTURE, "x.ts": ts("react")}, possible("test/fixtures/react/index.ts")),
    "npm's workspaces": ({**MEMBER, "package.json": '{"workspaces": ["libs/*"]}'}, certain("libs/ui/index.ts")),
    "pnpm's": ({**MEMBER, "pnpm-workspace.yaml": "packages:\n  - 'libs/**'\n"}, certain("libs/ui/index.ts")),
    "a linked folder": (
        {**MEMBER, "app/package.json": '{"dependencies": {"ui": "file:../libs/ui"}}'}, certain("libs/ui/index.ts")),
    "the config that includes the file": (
        {**TWO, "two/x.ts": ts("@/u"),
         "tsconfig.json": config(files=[], references=[{"path": "./a.json"}, {"path": "./b.json"}]),
         "a.json": config(alias("./one"), include=["one"]), "b.json": config(alias("./two"), include=["two"])},
        certain("two/u.ts")),
    "references pass on no options": (
        {**TWO, "x.ts": ts("@/u"), "two/tsconfig.json": config({"baseUrl": "."}), "two/one/u.ts": TS,
         "tsconfig.json": config(alias("./one"), references=[{"path": "./two"}])},
        certain("one/u.ts")),
    "the last that is extended wins": (
        {**TWO, "x.ts": ts("@/u"), "tsconfig.json": config(extends=["./a.json", "./b"]),
         "a.json": config(alias("./one")), "b.json": config(alias("./two"))},
        certain("two/u.ts")),
    "configDir": (
        {"app/one/u.ts": TS, **TWO, "app/x.ts": ts("@/u"), "app/tsconfig.json": config(extends="../base.json"),
         "base.json": config(alias("${configDir}/one"))},
        certain("app/one/u.ts")),
    "an ignored config is read": (
        {**TWO, "x.ts": ts("@/u"), ".gitignore": ".svelte-kit\n", ".svelte-kit/tsconfig.json": config(alias("../two")),
         "tsconfig.json": config(extends="./.svelte-kit/tsconfig.json")},
        certain("two/u.ts")),
    "a framework's alias": (
        {"svelte.config.js": "export default {};", "src/lib/u.ts": TS, "src/x.ts": ts("$lib/u")},
        certain("src/lib/u.ts")),
    "a bundler's alias": (
        {**TWO, "x.ts": ts("@/u"),
         "vite.config.ts": "export default { resolve: { alias: { '@': resolve(__dirname, './two') } } };"},
        certain("two/u.ts")),
    "an unexplained alias is unknown": ({"one/u.ts": TS, "x.ts": ts("~shop/v")}, possible("one/u.ts")),
    "the source of a .js": ({"u.ts": TS, "u.js": TS, "x.ts": ts("./u.js")}, certain("u.ts")),
    "the source of a .mjs": ({"u.ts": TS, "u.mts": TS, "x.ts": ts("./u.mjs")}, certain("u.mts")),
    "imports map back to the source": (
        {"package.json": '{"imports": {"#*": "./dist/*"}}', "src/u.ts": TS, "u.ts": TS, "src/x.ts": ts("#u.js"),
         "tsconfig.json": config({"outDir": "dist", "rootDir": "src"}, include=["src"])},
        certain("src/u.ts")),
    "platform files": (
        {"u.web.ts": TS, "u.native.ts": TS, "v.ts": TS, "x.ts": ts("./u")}, possible("u.web.ts", "u.native.ts")),
    "a long chain of re-exports": (
        {**{f"m{n}.ts": f"export * from './m{n + 1}';" for n in range(50)}, "m50.ts": TS, "x.ts": ts("./m0")},
        certain("m50.ts")),
    "a long ring of them": (
        {**{f"m{n}.ts": f"export * from './m{(n + 1) % 50}';" for n in range(50)}, "u.ts": TS, "x.ts": ts("./m0")},
        possible("u.ts")),
}  # fmt: skip

CORE = {"core/Cargo.toml": crate("my-core"), "core/src/lib.rs": RS}
CARGO = {"Cargo.toml": crate("app")}
RUST = {
    "a renamed dependency": (
        {**CORE, "Cargo.toml": crate("app", '[dependencies]\nengine = { package = "my-core", path = "core" }'),
         "src/lib.rs": "mod x;", "src/x.rs": "fn f() { engine::calc(); }"},
        certain("core/src/lib.rs")),
    "a workspace's dependency": (
        {**CORE, "app/src/lib.rs": "mod x;", "app/src/x.rs": "fn f() { my_core::calc(); }",
         "Cargo.toml": '[workspace]\nmembers = ["app"]\n[workspace.dependencies]\nmy-core = { path = "core" }\n',
         "app/Cargo.toml": crate("app", "[dependencies]\nmy-core.workspace = true")},
        certain("core/src/lib.rs")),
    "a published namesake": (
        {**CORE, "app/Cargo.toml": crate("app", '[dependencies]\nmy-core = "1"'),
         "app/src/lib.rs": "mod x;", "app/src/x.rs": "fn f() { my_core::calc(); }"},
        {}),
    "a file's module inside a block": (
        {**CARGO, "src/lib.rs": "mod outer { pub mod inner; } mod inner; mod x;", "src/outer/inner.rs": RS,
         "src/inner.rs": RS, "src/x.rs": "fn f() { crate::outer::inner::calc(); }"},
        certain("src/outer/inner.rs")),
    "its super is the block": (
        {**CARGO, "src/lib.rs": f"mod outer {{ mod x; {RS} }}", "src/outer/x.rs": "fn f() { super::calc(); }"},
        certain("src/lib.rs")),
    "the root that declares the module": (
        {**CARGO, "src/lib.rs": RS, "src/main.rs": f"mod x; {RS} fn main() {{}}",
         "src/x.rs": "fn f() { crate::calc(); }"},
        certain("src/main.rs")),
    "both roots declare it": (
        {**CARGO, "src/lib.rs": f"mod x; {RS}", "src/main.rs": f"mod x; {RS} fn main() {{}}",
         "src/x.rs": "fn f() { crate::calc(); }"},
        possible("src/lib.rs", "src/main.rs")),
    "a path attribute": (
        {**CARGO, "src/lib.rs": f"mod scale; {RS}", "checks/x.rs": "use super::*;\nfn f() { calc(); }",
         "src/scale.rs": f'{RS}#[path = "../checks/x.rs"]\n#[allow(unused)]\nmod checks;\n'},
        certain("src/scale.rs")),
}  # fmt: skip

MODULES = {
    "fork/go.mod": "module ex.com/other\n",
    "fork/a.go": GO,
    "lib/go.mod": "module ex.com/lib\n",
    "lib/a.go": GO,
}
REQUIRES = "module ex.com/app\n\ngo 1.19\n\nrequire ex.com/lib v1.0.0\n"
GOLANG = {
    "a replacement": (
        {**MODULES, "go.mod": f"{REQUIRES}replace ex.com/lib => ./fork\n", "x.go": go("ex.com/lib")},
        certain("fork/a.go")),
    "a block of replacements": (
        {**MODULES, "go.mod": f"{REQUIRES}replace (\n\tex.com/lib v1.0.0 => ./fork\n)\n", "x.go": go("ex.com/lib")},
        certain("fork/a.go")),
    "a workspace": (
        {**MODULES, "go.mod": "module ex.com/app\n", "go.work": "go 1.19\n\nuse (\n\t.\n\t./lib\n)\n",
         "x.go": go("ex.com/lib")},
        certain("lib/a.go")),
    "a module that nothing links": ({**MODULES, "go.mod": REQUIRES, "x.go": go("ex.com/lib")}, possible("lib/a.go")),
}  # fmt: skip

BAD_SETTINGS = {
    "values of the wrong type": (
        {"u.ts": TS, "x.ts": ts("ui"), "package.json": '{"name": 1, "workspaces": 3, "dependencies": [], "imports": 1}',
         "tsconfig.json": config({"paths": [], "baseUrl": 1}, extends=["./tsconfig", 2, "../.."], include=["[", 1],
                                 references=[{"path": "."}, {"path": "/"}, 7])},
        possible("u.ts")),
    "a half-written manifest": (
        {**CORE, "core/Cargo.toml": "[package", "Cargo.toml": "bin = 1\ntarget = 2\n[dependencies]\ncore = 3\n",
         "src/lib.rs": f"mod x; {RS}", "src/x.rs": "fn f() { crate::calc(); }"},
        certain("src/lib.rs")),
}  # fmt: skip

CASES = PYTHON | TYPESCRIPT | RUST | GOLANG | BAD_SETTINGS


@pytest.mark.parametrize(("files", "expected"), CASES.values(), ids=CASES)
def test_an_import_leads_where_the_language_says(root, files, expected):
    write(root, files)
    with opened(root) as (view, relations):
        found = {
            symbol.path: edge.confidence
            for symbol in (*view.symbols_named("calc"), *view.symbols_named("Calc"))
            for edge in relations.incoming(symbol)
            if edge.kind == "call"
        }
    assert found == expected
