"""A rename asks about what the language ties to a symbol by its name."""
# ruff: noqa: E501

import pytest

from tests.trees import write

# Each case: the symbol, the files, and the lines of the last file that the question lists.
# fmt: off
CASES = {
    "a parameter property": ("Sized.size", {"a.ts": "export interface Sized { size: number }\nclass Row implements Sized { constructor(public size: number) {} }\nclass Box { constructor(public size: number) {} }\n"}, [2]),
    "a friend": ("a.cpp:run", {"a.cpp": "int run(struct A a) { return 1; }\n", "b.cpp": "class A { friend int run(A a); };\nclass B { int run(); };\n"}, [1]),
    "a local extern": ("a.c:count", {"a.c": "int count = 0;\n", "b.c": "int f() { extern int count; return 1; }\nint g() { int count = 1; return count; }\n"}, [1]),
    "a local prototype": ("a.c:run", {"a.c": "int run(void) { return 0; }\n", "b.c": "int f() { int run(void); return 1; }\nint g(int (*run)(void)) { return run(); }\n"}, [1]),
    "an extern block": ("a.rs:run", {"a.rs": '#[no_mangle] pub extern "C" fn run() {}\n', "b.rs": 'extern "C" { fn run(); }\nmod m { fn run() {} }\n'}, [1]),
    "an addition to a module": ("a.ts:Cfg", {"a.ts": "export interface Cfg { a: 1 }\n", "b.ts": "export {};\ndeclare module './a' { interface B { c: 1 }\ninterface Cfg { b: 2 } }\ninterface Cfg {}\n"}, [3]),
    "an enum's member as a key": ("K.Low", {"a.ts": "export enum K { Low }\nexport const f = (l: Record<keyof typeof K, 1>) => l.Low;\n"}, [2]),
    "a module copied onto an object": ("a.mjs:total", {"a.mjs": "export function total() {}\n", "b.mjs": "import * as a from './a.mjs';\nclass S { constructor() { Object.assign(this, a) } go() { this.total() } }\n"}, [2]),
    "another case in PHP": ("A.getTotal", {"a.php": "<?php\nclass A { function getTotal() {} }\n(new A)->gettotal();\n$gettotal();\n"}, [3]),
    "a Ruby writer": ("A.total", {"a.rb": "class A\n  def total; 1; end\n  def total=(v); end\nend\nclass B\n  def total=(v); end\nend\n"}, [3]),
    "the field behind an override": ("A.total", {"a.rb": "class A\n  def total; 1; end\nend\nclass B < A\n  attr_reader :total\n  def initialize; @total = 2; end\nend\n"}, [6]),
}
# fmt: on


@pytest.mark.parametrize(("name", "files", "lines"), CASES.values(), ids=CASES)
def test_it_asks(root, project, name, files, lines):
    write(root, files)
    reply = project.call(
        "rename_symbol", name=name, newName="Fresh" if name.endswith(("Cfg", "Low")) else "fresh"
    ).data
    listed = [(each["path"], each["line"]) for key in ("possible", "strings") for each in reply[key]["first"]]
    assert (reply["status"], listed) == ("undecided", [([*files][-1], line) for line in lines])


@pytest.mark.parametrize("name", ["Local ", ""])
def test_an_override_in_a_local_type_that_is_declared_with_its_variable(root, project, name):
    text = f"struct V {{ virtual void visit() {{}} }};\nvoid f() {{ struct {name}: V {{ void visit() {{}} }} v; }}\n"
    write(root, {"a.cpp": text})
    project.call("rename_symbol", name="V.visit", newName="see")
    assert (root / "a.cpp").read_text() == text.replace("visit", "see")
