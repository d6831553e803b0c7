"""Names that installed libraries define. Each library is laid out as its installer would."""

import json
import os
import shutil

import pytest

from codepith import CodepithError, Project
from tests.trees import write

SITE = ".venv/lib/python3.11/site-packages"
PYTHON = {
    ".venv/pyvenv.cfg": "version = 3.11.0\n",
    f"{SITE}/Web_Kit-2.1.dist-info/RECORD": "webkit/__init__.py,,\nwebkit/views.py,,\n",
    f"{SITE}/webkit/__init__.py": "from .views import *\nfrom ._native import fast\n",
    f"{SITE}/webkit/views.py": """
        from base import Base

        class View(Base):
            codec = None

            def render(self) -> Base:
                return self.codec.encode_all()
    """,
    f"{SITE}/base.py": "class Base:\n    def setup(self):\n        return 1\n",
    "app.py": """
        import absent
        from webkit import View as Page, fast
        from elsewhere import Thing

        class Home(Page):
            def setup(self): ...
            def own(self): ...

        class Codec:
            def encode_all(self): ...

        def run(page: Page):
            page.codec = Codec()
            Home().own(), Home().setup(), Codec().encode_all()
            page.render()
    """,
}
NODE = {
    "package.json": '{"dependencies": {"dates": "1", "plain": "1"}}',
    "a.ts": "import { add } from 'dates/math';\nimport { useThing } from 'plain';\nimport { join } from 'node:path';\n",
    "node_modules/dates/package.json": json.dumps(
        {"version": "1.2.0", "exports": {"./*": {"types": "./types/*.d.ts", "import": "./esm/*.js"}}}
    ),
    "node_modules/dates/types/math.d.ts": "export * from './add.js';\n",
    "node_modules/dates/types/add.d.ts": "export declare function add(a: Date): Date;\n",
    "node_modules/dates/esm/math.js": "export function add(a) {\n  return a;\n}\n",
    "node_modules/plain/package.json": '{"version": "3.0.0"}',
    "node_modules/plain/index.js": f"exports.useThing=function(){{{'a();' * 3000}}}",
    "node_modules/@types/plain/package.json": '{"version": "3.0.4"}',
    "node_modules/@types/plain/index.d.ts": "export = P;\ndeclare namespace P {\n  function useThing(): void;\n}\n",
    "node_modules/@types/node/package.json": '{"version": "20.0.0"}',
    "node_modules/@types/node/path.d.ts": 'declare module "path" {\n  export function join(): string;\n}\n',
}


def opened(project, name, **arguments):
    readings = project.call("get_symbol_context", name=name, **arguments).data["items"]
    return [
        f"{reading['package']} {os.path.basename(body['symbol']['path'])}:{body['symbol']['line']}"
        for reading in readings
        for body in reading["bodies"]
    ]


@pytest.fixture(autouse=True)
def no_active_environment(monkeypatch):
    for name in ("VIRTUAL_ENV", "CONDA_PREFIX"):
        monkeypatch.delenv(name, raising=False)


@pytest.mark.parametrize(
    ("name", "found"),
    [
        ("View", "Web_Kit 2.1 views.py:3"),
        ("Page", "Web_Kit 2.1 views.py:3"),
        ("app.py:Page.render", "Web_Kit 2.1 views.py:6"),
        ("render", "Web_Kit 2.1 views.py:6"),
        ("webkit.views.View.setup", "base base.py:2"),
    ],
)
def test_python(root, project, name, found):
    write(root, PYTHON)
    assert opened(project, name) == [found]


def test_a_library_is_marked_fresh_read_only_and_out_of_search(root, project):
    write(root, PYTHON)
    assert project.call("get_symbol_context", name="base.Base").text.split("\n")[:3] == [
        "installed dependency, read only: base",
        f"{SITE}/base.py:1-3 class Base",
        "1: class Base:",
    ]
    write(root, {f"{SITE}/base.py": b"\n\nclass Base: ...\n"})
    assert project.call("find_definition", name="base.Base").data["items"][0]["line"] == 3
    assert project.call("search_code", pattern="class Base").data["total"] == 0
    with pytest.raises(CodepithError, match="installed dependency"):
        project.call("replace_symbol", path=f"{SITE}/base.py", line=3, delete=True)


def test_the_standard_library(root, project):
    write(root, {"a.py": "from json import dumps\n"})
    for name, file in [
        ("dumps", "__init__.py"),
        ("os.path.join", "path.py"),
        ("textwrap.dedent", "textwrap.py"),
    ]:
        [found] = opened(project, name)
        assert found.startswith("Python 3.") and f"{file}:" in found


def test_what_is_not_installed_or_has_no_source(root, project):
    write(root, PYTHON)
    assert (
        "It comes from elsewhere, which is not installed"
        in project.call("get_symbol_context", name="Thing").text
    )
    assert "Web_Kit 2.1 has no readable definition" in project.call("get_symbol_context", name="fast").text
    assert "installed" not in project.call("get_symbol_context", name="Home.nothing_so_named").text


def test_node_modules_give_the_declaration_and_readable_source(root, project):
    write(root, NODE)
    assert opened(project, "add") == ["dates 1.2.0 add.d.ts:1", "dates 1.2.0 math.js:1"]
    assert opened(project, "useThing") == ["@types/plain 3.0.4 index.d.ts:3"]
    assert opened(project, "join") == ["@types/node 20.0.0 path.d.ts:2"]


@pytest.mark.parametrize(
    ("name", "found"),
    [
        ("font", "bundler 5.0.0 assets.d.ts:2"),
        ("styles", "bundler 5.0.0 assets.d.ts:6"),
        ("register", "bundler 5.0.0 client.d.ts:3"),
        ("wait", "@types/tools 4.0.0 timing.d.ts:3"),
        ("resolve", "@types/node 20.0.0 path.d.ts:3"),
    ],
)
def test_module_blocks_and_merged_declarations(root, project, name, found):
    files = {
        "tsconfig.json": '{"compilerOptions": {"types": ["bundler/client"]}}',
        "a.module.css": ".a { color: red }\n",
        "a.ts": """
            import font from './a.woff2';
            import styles from './a.module.css';
            import { register } from 'virtual:worker';
            import { wait } from 'tools';
            import { resolve } from 'path';
        """,
        "node_modules/bundler/package.json": '{"version": "5.0.0"}',
        "node_modules/bundler/client.d.ts": """
            /// <reference path="assets.d.ts" />
            declare module 'virtual:worker' {
              export function register(): void
            }
        """,
        "node_modules/bundler/assets.d.ts": """
            declare module '*.woff2' {
              const src: string
              export default src
            }
            declare module '*.module.css' {
              const classes: Record<string, string>
              export default classes
            }
            declare module '*.css' {}
        """,
        "node_modules/@types/tools/package.json": '{"version": "4.0.0"}',
        "node_modules/@types/tools/index.d.ts": """
            /// <reference path="./timing.d.ts" />
            export = _;
            declare const _: _.Static;
            declare namespace _ { interface Static {} }
        """,
        "node_modules/@types/tools/timing.d.ts": """
            declare module "./index" {
              interface Static {
                wait(): void;
              }
            }
        """,
        "node_modules/@types/node/package.json": '{"version": "20.0.0"}',
        "node_modules/@types/node/path.d.ts": """
            declare module "path" {
              namespace path {
                function resolve(): string;
              }
              export = path;
            }
        """,
    }
    write(root, files)
    assert opened(project, name) == [found]


def test_a_relative_import_is_not_called_an_absent_library(root, project):
    write(root, {"a.ts": "import font from './a.woff2';\n"})
    assert "installed" not in project.call("get_symbol_context", name="font").text


def test_a_manifest_cannot_lead_out_of_its_package(root, project):
    write(
        root,
        {
            "a.ts": "import { key } from 'bad';\n",
            "node_modules/bad/package.json": '{"main": "../../../k.js"}',
        },
    )
    write(root.parent, {"k.js": "export const key = 1;\n"})
    assert opened(project, "key") == []


def test_go(root, tmp_path_factory, monkeypatch):
    cache = tmp_path_factory.mktemp("mod")
    monkeypatch.setenv("GOMODCACHE", str(cache))
    for version in ("v1.0.0", "v1.1.0"):
        folder = f"ex.com/!big/go-kit@{version}/log"
        write(cache, {f"{folder}/a.go": "//go:build ignore\n\npackage main\n\nfunc New() {}\n"})
        write(cache, {f"{folder}/b.go": "package klog\n\ntype L struct{}\n\nfunc New() *L { return nil }\n"})
        write(cache, {f"{folder}/c.go": "package klog\n\nfunc (l *L) Info() {}\n"})
    main = 'package m\n\nimport (\n\t"ex.com/Big/go-kit/log"\n\t"sort"\n)\n\n'
    main += "func f() { klog.New().Info(); sort.Ints(nil) }\n"
    write(
        root, {"go.mod": "module m\n\nrequire (\n\tex.com/Big/go-kit v1.0.0 // indirect\n)\n", "a.go": main}
    )
    with Project(root) as project:
        assert opened(project, "klog.New") == ["ex.com/Big/go-kit v1.0.0 b.go:5"]
        assert opened(project, "Info") == ["ex.com/Big/go-kit v1.0.0 c.go:3"]
        assert opened(project, "ex.com/Big/go-kit/log.New") == ["ex.com/Big/go-kit v1.0.0 b.go:5"]
        if shutil.which("go"):
            assert opened(project, "sort.Ints")[0].startswith("Go 1.")


def test_cargo(root, tmp_path_factory, monkeypatch):
    home = tmp_path_factory.mktemp("cargo")
    monkeypatch.setenv("CARGO_HOME", str(home))
    crate = "registry/src/index-1/text-kit-0.3.1/src"
    exports = "pub use crate::wrap::Wrapper;\npub use self::dent::dent;\n"
    write(home, {f"{crate}/lib.rs": f"mod wrap;\nmod shout;\nmod dent;\n{exports}"})
    write(home, {f"{crate}/shout.rs": "#[macro_export]\nmacro_rules! yell { () => {} }\n"})
    write(home, {f"{crate}/dent.rs": "pub fn dent() {}\n"})
    write(home, {f"{crate}/wrap.rs": "pub struct Wrapper;\n\nimpl Wrapper {\n    pub fn fill(&self) {}\n}\n"})
    lock = '[[package]]\nname = "text-kit"\nversion = "0.3.1"\nsource = "registry+x"\n'
    lock += lock.replace("text-kit", "gone")
    write(
        root,
        {
            "Cargo.toml": '[package]\nname = "m"\n',
            "Cargo.lock": lock,
            "src/lib.rs": "use text_kit::{yell, Wrapper};\nuse gone::Lost;\n",
        },
    )
    with Project(root) as project:
        assert opened(project, "Wrapper") == ["text-kit 0.3.1 wrap.rs:1"]
        assert opened(project, "text_kit::Wrapper::fill") == ["text-kit 0.3.1 wrap.rs:4"]
        assert opened(project, "yell") == ["text-kit 0.3.1 shout.rs:2"]
        assert opened(project, "text_kit::dent") == ["text-kit 0.3.1 dent.rs:1"]
        assert "gone, which is not installed" in project.call("get_symbol_context", name="Lost").text


@pytest.mark.parametrize(("name", "place"), [("Home.setup", "base.py:2"), ("Codec.encode_all", "views.py:7")])
def test_a_rename_asks_if_a_library_needs_the_name(root, project, name, place):
    write(root, PYTHON)
    asked = project.call("rename_symbol", name=name, newName="fresh")
    assert asked.data["status"] == "undecided" and place in asked.text
    assert project.call("rename_symbol", name="Home.own", newName="fresh").data["status"] == "renamed"


def test_a_rename_asks_if_a_distant_file_hands_the_object_to_a_library(root, project):
    files = {
        "codec.py": "import webkit\nclass Codec:\n    def encode_all(self): ...\n",
        "other.py": "import webkit\nclass Other:\n    def encode_all(self): ...\n",
        "app.py": "from codec import Codec\nclass App:\n    coder: Codec\n",
        "run.py": "from app import App\ndef run(page, app: App):\n    page.codec = app.coder\n",
    }
    write(root, PYTHON | files)
    asked = project.call("rename_symbol", name="Codec.encode_all", newName="fresh")
    assert asked.data["status"] == "undecided" and "views.py:7" in asked.text
    assert project.call("rename_symbol", name="Other.encode_all", newName="fresh").data["status"] == "renamed"


def test_a_name_that_a_package_imports_late(root, project):
    hook = "import os\ndef __getattr__(name):\n    from .pool import Pool as found\n    return found\n"
    write(root, PYTHON | {f"{SITE}/lazy/__init__.py": hook, f"{SITE}/lazy/pool.py": "class Pool: ...\n"})
    assert opened(project, "lazy.Pool") == ["lazy pool.py:1"]


def test_the_default_import_of_a_block_with_none_is_the_block(root, project):
    write(root, NODE | {"a.ts": "import paths from 'node:path';\n"})
    assert opened(project, "paths") == ["@types/node 20.0.0 path.d.ts:1"]


def test_a_required_library_is_not_a_plain_folder_of_its_name(root, project):
    files = {
        "samples/webkit/requirements.txt": "webkit==2.1\n",
        "samples/webkit/run.py": "from webkit import View\n",
        "app.py": "",
    }
    write(root, PYTHON | files)
    assert "class View(Base)" in project.call("get_symbol_context", name="View").text


def test_a_declared_return_type_settles_a_call(root, project):
    code = """
        import webkit

        class Job:
            def setup(self): ...

        webkit.View().render().setup()
    """
    write(root, {"job.py": code})
    assert project.call("find_references", name="Job.setup").data["total"] == 1
    write(root, {path: text for path, text in PYTHON.items() if path != "app.py"})
    assert project.call("find_references", name="Job.setup").data["total"] == 0
    # A subtype of what is returned may be the receiver.
    write(root, {"job.py": code.replace("class Job:", "class Job(webkit.Base):")})
    assert project.call("find_references", name="Job.setup").data["total"] == 1
