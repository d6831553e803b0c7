"""The account of a name: the class of every place that spells it."""

import random
import re
from collections import Counter

import pytest

from codepith.graph.usages.places import SIGILS
from tests.graph.marks import opened
from tests.trees import write

# Each case: the files, and the symbol. A mark stands right before each place that spells its name:
# = its declaration, ! certain, ? possible in code, ~ possible but perhaps data, - something else, # prose.
MARK = re.compile(r"«(.)»")
CASES = {
    "a library's object may be fed from the project": ("LIMIT", {
        "requirements.txt": "django\n",
        "shop/settings.py": "«=»LIMIT = 3\n",
        "shop/views.py": (
            "import resource\nfrom django.conf import settings\n\n"
            "@override_settings(«~»LIMIT=4)\ndef page():\n    return settings.«?»LIMIT, resource.«-»LIMIT\n"
        ),
    }),
    "a global that a module declares": ("VERSION", {
        "env.ts": "export {};\ndeclare global { var «=»VERSION: string }\n",
        "a.ts": "export const all = [«?»VERSION, window.«?»VERSION, globalThis.«?»VERSION];\n",
        "b.ts": "import { «-»VERSION } from 'node:os';\nexport const own = «-»VERSION;\n",
    }),
    "strings": ("sweep", {
        "app/tasks.py": '__all__ = ["«!»sweep"]\n\n\ndef «=»sweep():\n    """A «#»sweep of all."""  # «#»sweep\n',
        "app/beat.py": (
            'JOBS = {"task": "app.tasks.«~»sweep", "note": "a «#»sweep runs", "page": "«#»sweep.html"}\n'
            'mock.patch("app.tasks.«?»sweep")\nrun(«-»sweep=1)\n'
        ),
        "jobs.yaml": "# «#»sweep\njob: app.tasks:«~»sweep\ntitle: one «#»sweep a day\n",
        "Procfile": "clock: runner app.tasks:«~»sweep --now\n",
        "run.sh": "celery call app.tasks.«~»sweep\n«-»sweep=1\n",
        "docs/search.js": "var names = ['«#»sweep'];\n",
        "docs/templates/a.html": "{{ «?»sweep }}\n",
        "README.md": "Call `«#»sweep()`.\n",
    }),
    "locals and other declarations": ("Cart.total", {
        "a.py": (
            "class Cart:\n    def «=»total(self): ...\nclass Bill:\n    def «-»total(self): ...\n"
            "def pay(cart: Cart, bill: Bill, «-»total, thing):\n"
            "    return f'é {«-»total} {cart.«!»total()}', bill.«-»total(), thing.«?»total()\n"
        ),
        "b.js": "cart.«-»total();\n",
    }),
    "an Angular template": ("Form.save", {
        "form.component.ts": (
            'export class Form {\n  «=»save() {}\n}\nconst inline = `<a (click)="«?»save()">«#»save it</a>`;\n'
        ),
        "form.component.html": (
            '<!-- «#»save() -->\n<a class="«#»save" *ngIf="a > b" (click)="a > b && «?»save()">«#»save</a>\n'
            "@if (ok && «?»save) { <b>{{ '«#»save all' }}</b> }\n"
        ),
        "form.scss": ".«-»save { color: red }\n",
    }),
    "server templates": ("Form.Skip", {
        "go.mod": "module m\n",
        "form.go": "package m\n\ntype Form struct{ «=»Skip bool }\n",
        "a.html": "<b>«#»Skip {{ if .form.«?»Skip }}x{{ end }}</b>\n<script>let a = {{ form.«?»Skip }};</script>\n",
        "b.jinja": "{% if form.«?»Skip %}«#»Skip{% endif %}{# «#»Skip #}\n",
        "c.erb": "<p><%= form.«?»Skip %></p>\n",
        "templates/mail.txt": "Dear {{ form.«?»Skip }},\n",
        "d.razor": "<p>@Form.«?»Skip</p>\n@code {\n    void Go() { Form.«?»Skip = true; }\n}\n",
        "e.xaml": '<Window>\n  <Box On="«~»Skip" Text="{Binding «?»Skip}" Tip="«#»Skip it" />\n</Window>\n',
    }),
    "imports that do not resolve": ("open", {
        "package.json": '{"name": "own", "dependencies": {"opener": "1"}}',
        "src/pool.ts": "export function «=»open() {}\n",
        "src/a.ts": "import { «?»open } from '#nowhere';\n«?»open();\n",
        "src/b.ts": "import { «-»open } from 'opener';\n«-»open();\n",
        "src/c.ts": "import { «-»open } from 'node:fs';\n«-»open();\n",
        "src/d.ts": "export const auto = () => «?»open();\n",
    }),
    "a type whose import does not resolve": ("Pool.drain", {
        "pool.ts": "export class Pool {\n  «=»drain() {}\n}\n",
        "a.ts": "import { Pool, Sink } from '#nowhere';\nnew Pool().«?»drain();\nnew Sink().«?»drain();\n",
    }),
    "a method of a literal": ("A.total", {
        "a.ts": "interface A { «=»total(): void }\nrun({ «?»total() {} });\nfunction «-»total() {}\n",
    }),
    "a method of a type with no name": ("A.total", {
        "A.java": "interface A { void «=»total(); }\nenum B implements A { C { public void «?»total() {} } }\n",
    }),
    "a module of that name": ("pay", {
        "pay.py": "def «=»pay(): ...\n",
        "a.py": "from «-»pay import «!»pay\n",
    }),
    "a library's function": ("Page.render", {
        "a.py": "class Page:\n    def «=»render(self): ...\n",
        "b.py": "import jinja2\nfrom django.shortcuts import «-»render\n«-»render(jinja2.«-»render())\n",
    }),
    "a name that is not exported": ("error", {
        "a.ts": "const «=»error = () => 1;\nexport default () => «!»error();\n",
        "b.ts": "export const f = (x) => [x.«-»error, { «-»error: 1 }];\n",
    }),
    "a literal's entry needs no export": ("enqueue", {
        "a.ts": "export default create({ «=»enqueue() {} });\n",
        "b.ts": "export const f = (x) => x.«?»enqueue();\n",
    }),
    "an export's second name, and a test's title": ("total", {
        "a.ts": "export function «=»total() {}\n",
        "b.ts": "function sum() {}\nexport { sum as «-»total };\n",
        "c.test.ts": "test('a.«#»total', () => {});\n",
    }),
    "a receiver that a DSL provides": ("Domain.ban", {
        "a.rb": "class Domain\n  def «=»ban\n  end\nend\n\ndef domain\n  'a.org'\nend\n",
        "a_spec.rb": "describe 'x' do\n  let(:domain) { create }\n  before { domain.«?»ban }\nend\n",
    }),
    "an inner namespace": ("Shop", {
        "a.cs": "namespace «=»Shop;\n",
        "b.cs": "namespace «?»Shop.Carts;\n",
    }),
    "a table in a query": ("orders", {
        "schema.sql": "CREATE TABLE «=»orders (id int);\n",
        "a.py": 'db.run("SELECT id FROM «~»orders", "no «#»orders yet")\n',
    }),
    "merged interfaces": ("Env.port", {
        "a.d.ts": "interface Env { «=»port: string }\n",
        "b.d.ts": "interface Env { «?»port: string }\n",
    }),
    "a test of that name": ("Cart.total", {
        "Cart.java": "package a.«-»total;\nclass Cart { void «=»total() {} }\n",
        "CartTest.java": "class CartTest { @Test public void «-»total() {} }\n",
    }),
    "MDX": ("Tag", {
        "tag.tsx": "export function «=»Tag() {}\n",
        "a.mdx": "import { «?»Tag } from 'x';\n\n# A «#»Tag\n\n`<«#»Tag />`\n\n```\n<«#»Tag />\n```\n\n<«?»Tag />\n",
    }),
    "a macro's path": ("Error", {
        "Cargo.toml": '[package]\nname = "a"\n',
        "src/lib.rs": (
            "struct «=»Error;\nfn f<S>() -> S::«-»Error {}\nmacro_rules! m { ($m:ident) => { $m::«?»Error }; }\n"
        ),
    }),
    "a macro's tokens that are no expression": ("go_back", {
        "Cargo.toml": '[package]\nname = "a"\n',
        "src/lib.rs": 'fn «=»go_back() {}\nfn f() { keys!({ "p" => «!»go_back }); }\n',
    }),
    "a Python parameter hides nothing in its function's head": ("Row", {
        "sql.py": "class «=»Row: ...\n",
        "a.py": (
            "import sql\ndef f(sql: sql.«!»Row, *rest: sql.«!»Row, kind=sql.«!»Row) -> sql.«!»Row: ...\n"
            "g = lambda sql=sql.«!»Row: 1\n"
        ),
        "b.py": "from sql import «!»Row\ndef f(«-»Row, other=«!»Row) -> «!»Row:\n    return «-»Row\n",
    }),
    "nor does a Go parameter": ("Row", {
        "go.mod": "module ex.com/m\n",
        "db/db.go": "package db\ntype «=»Row struct{}\n",
        "a.go": (
            'package m\nimport "ex.com/m/db"\nfunc f(db *db.«!»Row, more ...db.«!»Row) (r db.«!»Row) { return }\n'
            "type Each func(db db.«!»Row) db.«!»Row\ntype Store interface{ Get(db db.«!»Row) db.«!»Row }\n"
        ),
    }),
    "nor a member that Python has not bound yet": ("Row", {
        "db.py": "class «=»Row: ...\n",
        "a.py": (
            "import db\nclass A:\n    db: db.«!»Row\n    other: db.«!»Row\n"
            "class B:\n    def db(self) -> db.«!»Row: ...\n"
        ),
    }),
    "nor a variable in its own type": ("Row", {
        "go.mod": "module ex.com/m\n",
        "db/db.go": "package db\ntype «=»Row struct{}\n",
        "a.go": 'package m\nimport "ex.com/m/db"\nfunc f() { var db db.«!»Row; _ = db }\n',
    }),
    "nor a value named as a TypeScript namespace": ("Row", {
        "db.ts": "export class «=»Row {}\n",
        "a.ts": "import * as db from './db';\nfunction f(db: db.«!»Row): db.«!»Row { let c: db.«!»Row; }\n",
    }),
    "nor a C# parameter": ("db.Row", {
        "Row.cs": "namespace db { public class «=»Row {} }\n",
        "A.cs": "class A { void f(db.«!»Row db, db.«!»Row other) {} }\n",
    }),
    "C++'s :: passes over a local and a member": ("close", {
        "a.cpp": (
            "int «=»close(int);\nint f(int «-»close) { return ::«!»close(«-»close); }\n"
            "struct File { int «-»close() { return ::«!»close(1); } };\nnamespace io { using ::«!»close; }\n"
        ),
    }),
    "Go's locals start after their statement": ("size", {
        "a.go": (
            "package m\nfunc «=»size() int { return 1 }\n"
            "func b() { go func() { «!»size() }(); «-»size := 1; _ = «-»size }\n"
            "func c() { for «-»size := range make([]int, «!»size()) { _ = «-»size } }\n"
        ),
    }),
    "so do Rust's": ("size", {
        "a.rs": (
            "fn «=»size() {}\nfn a() { let «-»size = || «!»size(); }\n"
            "fn b(o: Option<u8>) { let Some(«-»size) = o else { «!»size(); return }; }\n"
        ),
    }),
    "a C++ lambda sees the variable that holds it, and no later one": ("size", {
        "a.cpp": (
            "int «=»size();\nvoid a() { auto f = [] { return «!»size(); }; int «-»size = 1; }\n"
            "void b() { F «-»size = [&] { «-»size(); }; }\nvoid c() { while (int «-»size = 1) {} «!»size(); }\n"
        ),
    }),
    "a TypeScript closure sees a later local, and a switch or a type keeps its names": ("size", {
        "a.ts": (
            "export function «=»size() {}\nfunction a() { const f = () => «-»size; const «-»size = 1; }\n"
            "function b(x: [«?»size: number]) { switch (x) { case 1: const «-»size = 1; } «!»size(); }\n"
            "function c<T extends { «-»size: 1 }>(x: T) { const y = x as { «-»size: 1 }; «!»size(); }\n"
        ),
    }),
    "a sigil": ("items", {
        "stores.js": "export const «=»items = writable([]);\nconst $«-»items = 1;\nuse($«-»items);\n",
        "Cart.svelte": "<script>\n  import { «!»items } from './stores.js';\n</script>\n<b>{$«?»items.length}</b>\n",
    }),
    "a longer name": ("Cart.valid", {
        "a.rb": "class Cart\n  def «=»valid\n  end\n\n"
                "  def «-»valid?\n    other.«-»valid? || params[:«~»valid]\n  end\nend\n",
    }),
    "types in comments": ("Crate", {
        "a.js": "export class «=»Crate {}\n/** A «#»Crate.\n * @param {«?»Crate} load */\nfunction ship(load) {}\n",
    }),
    "a binding to another language": ("add", {
        "Cargo.toml": '[package]\nname = "fast"\n',
        "src/lib.rs": "/// Can «#»add.\n/// ```\n/// fast::«?»add();\n/// ```\n#[pyfunction]\npub fn «=»add() {}\n",
        "a.py": "import operator, fast\nfast.«?»add()\noperator.«-»add(1, 2)\n",
    }),
}  # fmt: skip


def marks_of(account):
    found = [(each, "=") for each in account.declarations]
    found += [
        (each.location, "!" if each.certain else "~" if each.reason.may_be_data else "?")
        for each in account.uses
    ]
    found += [(each, "-") for each in account.others] + [(each, "#") for each in account.prose]
    return sorted((place.file.path, place.line, place.column, mark) for place, mark in found)


def named(view, qualified):
    return next(
        each for each in view.symbols_named(qualified.rpartition(".")[2]) if each.qualified == qualified
    )


@pytest.mark.parametrize("case", CASES)
def test_each_place_has_its_class(tmp_path, case):
    qualified, files = CASES[case]
    write(tmp_path, {path: MARK.sub("", text) for path, text in files.items()})
    expected = [
        (path, number, len(MARK.sub("", line[: mark.start()])) + 1, mark[1])
        for path, text in files.items()
        for number, line in enumerate(text.split("\n"), 1)
        for mark in MARK.finditer(line)
    ]
    with opened(tmp_path) as (view, relations):
        assert marks_of(relations.account(named(view, qualified))) == sorted(expected)


PIECES = {
    ".py": ["def NAME(): ...", "class A:\n    NAME = 1", "x.NAME()", "f(NAME=NAME)", "# é NAME", "'NAME', f'{NAME}'",
            "def f(NAME): return NAME", "from m import NAME", "def (NAME", "NAME_, _NAME, éNAME"],
    ".tsx": ["export function NAME() {}", "class A { NAME = 1; #NAME }", "x?.NAME", "({ NAME, a: $NAME })",
             "const { NAME } = x", "<A NAME={NAME}>NAME</A>", "`é NAME ${NAME}`", "/NAME/ // NAME", "{ NAME"],
    ".rb": ["def NAME; @NAME; end", "class A; attr_reader :NAME; end", "x.NAME?", "f(NAME: :NAME)", '"#{NAME}"'],
    ".rs": ["fn NAME() {}", "struct A { NAME: u8 }", "m!(a::NAME => NAME);", "/// NAME", 'f("{NAME}");'],
    ".html": ["<a NAME='NAME'>NAME</a>", "{{ NAME }}", "<script>NAME('NAME')</script>", "<!-- NAME", "{% NAME"],
    ".yaml": ["NAME: a.NAME", "- é NAME b", "# NAME"],
    ".unknown": ["NAME", "<% NAME", "'NAME", "x" * 9000 + " NAME"],
}  # fmt: skip


@pytest.mark.parametrize("seed", range(4))
def test_every_whole_word_is_in_exactly_one_class(tmp_path, seed):
    chance = random.Random(seed)
    files = {
        f"f{number}{suffix}": "\n".join(chance.choices(pieces, k=6)).replace("NAME", "total") + "\n"
        for suffix, pieces in PIECES.items()
        for number in range(2)
    }
    write(
        tmp_path,
        {path: text.replace("\n", chance.choice(["\n", "\r\n"])).encode() for path, text in files.items()},
    )
    words = [
        (path, number, match.start() + 1, line[: match.start()].endswith(tuple(SIGILS)))
        for path, text in files.items()
        for number, line in enumerate(text.split("\n"), 1)
        for match in re.finditer(r"\btotal\b", line)
    ]
    with opened(tmp_path) as (view, relations):
        symbols = view.symbols_named("total")
        assert symbols
        accounts = [*map(relations.account, symbols), relations.account(*symbols)]
        accounts.append(relations.account_of_gone(symbols[0]._replace(qualified="Gone.total")))
        for account in accounts:
            counts = Counter(each[:3] for each in marks_of(account))
            for path, line, column, has_sigil in words:
                assert (counts[path, line, column] or counts[path, line, column - has_sigil]) == 1, (
                    path,
                    line,
                    column,
                )


def test_a_member_that_a_mere_shape_lacks_is_no_use_of_a_function(root, project):
    shapes = "type Row = { id: number };\nfunction sum(row: Row) { return row.total() }\n"
    write(root, {"a.ts": "export function total() {}\n", "b.ts": shapes})
    assert "0 certain, 0 possible" in project.call("find_references", name="total").text
