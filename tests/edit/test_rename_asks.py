"""Renames that no declaration or spelt use would stop, and that would still break the code."""
# ruff: noqa: E501

import pytest

from tests.trees import write

GO = {"go.mod": "module m\n"}
RAILS = {
    "Gemfile": "gem 'rails'\n",
    "config/routes.rb": "Rails.application.routes.draw do\n  resources :books\nend\n",
    "app/controllers/books_controller.rb": "class BooksController\n  def show\n  end\n  def aside\n  end\nend\n",
}
FLASK = 'from flask import Flask\napp = Flask(__name__)\n@app.route("/about")\ndef about(): ...\n'
NEXT = {
    "package.json": '{"dependencies": {"next": "14"}}',
    "app/x/route.ts": "export function GET() {}\n",
    "app/page.tsx": "export default function Home() {}\n",
}
MAILERS = "class Mailer:\n  def send(s): ...\nclass Fake:\n  def send(s): ...\n"
SIZED = "interface Props { size: number }\ninterface Outer { size: number }\nfunction Inner(p: Props) {}\n"

# fmt: off
ASKS = {
    "spread props": ("Props.size", {"a.tsx": SIZED + "const O = (p: Outer) => <Inner {...p} />\n"}, "a.tsx:2"),
    "the rest of a pattern": ("Outer.size", {"a.ts": SIZED + "function o({t, ...rest}: Outer) { Inner({...rest}) }\n"}, "a.ts:1"),
    "an assigned class": ("Row.size", {"a.ts": SIZED + "class Row { size = 1 }\nconst s: Props = new Row()\n"}, "a.ts:1"),
    "a double": ("Mailer.send", {"a.py": MAILERS + "class Job:\n  def __init__(s, m: Mailer): ...\nJob(Fake())\n"}, "a.py:4"),
    "a conversion": ("A.Size", {**GO, "a.go": "package m\ntype A struct{ Size int }\ntype B struct{ Size int }\nvar b = B(A{})\n"}, "a.go:3"),
    "an anonymous interface": ("A.Run", {**GO, "a.go": "package m\ntype A struct{}\nfunc (A) Run() {}\nfunc f(x interface{ Run() }) {}\n"}, "a.go:4"),
    "an interface that only a library fits": ("Flush", {**GO, "a.go": "package m\ntype W interface{ Flush() }\n"}, "warning: W.Flush is only declared"),
    "a mixin of a library's class": ("Mixin.run", {"a.py": "import lib\nclass Mixin:\n  def run(s): ...\nclass E(Mixin, lib.Job): ...\n"}, "a.py:3"),
    "a subtype's interface": ("B.run", {"B.java": "class B { public void run() { run(); } }\nclass C extends B implements Runnable {}\n"}, "B.java:1"),
    "a library's implementation": ("I.size", {"I.java": "interface I { int size(); }\nclass L extends java.util.ArrayList<I> implements I {}\n"}, "I.java:1"),
    "a mixin function": ("A.run", {"a.js": "class A { run() {} }\nconst mix = (B) => class extends B { run() {} }\n"}, "a.js:2"),
    "a class factory": ("A.run", {"a.py": "class A:\n  def run(s): ...\ndef make(base):\n  class B(base):\n    def run(s): ...\n"}, "a.py:5"),
    "a text template": ("A.total", {"a.py": "class A:\n  def total(s): ...\n", "receipt.txt": "The total is {{ a.total }}\n"}, "receipt.txt:1:19"),
    "a format's width": ("LIMIT", {"a.rs": 'const LIMIT: usize = 3;\nfn f() { println!("{:.LIMIT$}", 1.0); }\n'}, "a.rs:2"),
    "a format's field": ("P.size", {"a.py": 'class P:\n  size = 1\nx = "is {p[0].size}"\n'}, "a.py:3"),
    "a quoted type": ("Cart", {"a.py": 'class Cart: ...\nA = Optional["list[Cart]"]\n'}, "a.py:2"),
    "a binary name": ("Inner", {"M.java": 'class M { class Inner {}\n String s = "M$Inner"; }\n'}, "M.java:2"),
    "a linker's flag": ("version", {**GO, "a.go": 'package main\nvar version = ""\n', "b.sh": 'go build -ldflags "-X main.version=1"\n'}, "b.sh:1"),
    "a link by name": ("about", {"app.py": FLASK, "templates/a.html": "<a href=\"{{ url_for('about') }}\"></a>\n"}, "templates/a.html:1"),
    "a resource's action": ("show", RAILS, "config/routes.rb:2"),
    "a resource's controller": ("BooksController", RAILS, "config/routes.rb:2"),
    "a handler named as its method": ("GET", NEXT, "app/x/route.ts:1"),
}
GOES_THROUGH = {
    "namesakes that never meet": ("Props.size", {"a.ts": SIZED + "function o(p: Outer) { Inner({size: 1}) }\n"}),
    "each in its own parameter": ("Mailer.send", {"a.py": MAILERS + "def f(m: Mailer, o: Fake): ...\nf(Mailer(), Fake())\n"}),
    "a manual's example": ("A.total", {"a.py": "class A:\n  def total(s): ...\n", "docs/a.txt": "{{ a.total }}\n"}),
    "a decorated view": ("about", {"app.py": FLASK}),
    "a page's default export": ("Home", NEXT),
    "no action": ("aside", RAILS),
}
ANGULAR = {
    "package.json": '{"dependencies": {"@angular/core": "17"}}',
    "a.ts": "import { Component } from '@angular/core'\n@Component({templateUrl: './a.html'})\nexport class A {\n  item = 1\n}\n",
}
SCRIPT = "<script setup>\nconst item = 1\nif (item) { item }\n</script>\n"
SPELT_OUT = {
    "a.html": ('<b [a]="{a: 1, item}" (c)="f(a, item, {item})">{{item}} {{ {item} | json }}</b>', '<b [a]="{a: 1, item: row}" (c)="f(a, row, {item: row})">{{row}} {{ {item: row} | json }}</b>'),
    "A.vue": (SCRIPT + '<template><p :class="{item}" :item>{{item}}</p></template>\n<style>p { top: v-bind(item) }</style>', SCRIPT.replace("item", "row") + '<template><p :class="{item: row}" :item="row">{{row}}</p></template>\n<style>p { top: v-bind(row) }</style>'),
    "A.svelte": (SCRIPT + '<P {item} a={{item}} b="{item}" bind:item>Is: {item}</P>', SCRIPT.replace("item", "row") + '<P item={row} a={{item: row}} b="{row}" bind:item={row}>Is: {row}</P>'),
}
# fmt: on


@pytest.mark.parametrize(("name", "files", "place"), ASKS.values(), ids=ASKS)
def test_it_asks_and_names_the_place(root, project, name, files, place):
    write(root, files)
    reply = project.call("rename_symbol", name=name, newName="Fresh")
    assert reply.data["status"] == "undecided"
    assert f"\n{place}" in reply.text


@pytest.mark.parametrize(("name", "files"), GOES_THROUGH.values(), ids=GOES_THROUGH)
def test_it_does_not_ask_without_cause(root, project, name, files):
    write(root, files)
    assert project.call("rename_symbol", name=name, newName="Fresh").data["status"] == "renamed"


@pytest.mark.parametrize("path", SPELT_OUT)
def test_a_shorthand_in_markup_keeps_its_key(root, project, path):
    before, after = SPELT_OUT[path]
    write(root, {**(ANGULAR if path == "a.html" else {}), path: before})
    project.call("rename_symbol", name="item", newName="row", possible="include")
    assert (root / path).read_text() == after


@pytest.mark.parametrize("name", ["S.size", "P.size"])
def test_a_record_s_component_implements_a_method(root, project, name):
    code = "interface S { int size(); }\nrecord P(int size) implements S {}\n"
    write(root, {"S.java": code})
    project.call("rename_symbol", name=name, newName="count")
    assert (root / "S.java").read_text() == code.replace("size", "count")
