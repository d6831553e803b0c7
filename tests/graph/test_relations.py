from codepith.analysis import reaching_tests
from codepith.analysis.budget import Budget
from codepith.analysis.call_paths import call_paths
from codepith.analysis.callers import walk_callers
from codepith.graph.edges import Edge, EdgeKind, Location
from codepith.graph.frameworks.catalog import Frameworks
from codepith.graph.frameworks.provider import Provider
from codepith.graph.providers import all_providers
from codepith.graph.relations import Graph
from codepith.index.text.words import WordSearch
from codepith.model import NOT_INDEXED, File, Symbol
from tests.graph.marks import opened
from tests.trees import write


def symbol(view, qualified):
    return next(
        each for each in view.symbols_named(qualified.rpartition(".")[2]) if each.qualified == qualified
    )


def names(symbols):
    return sorted(each.qualified for each in symbols)


def places(edges):
    return [(each.file.path, each.location.line, each.certain) for each in edges]


def dangling(relations, path, qualified):
    """Of a symbol that is gone, only the path and the qualified name matter."""
    blank = Symbol._make([0] * len(Symbol._fields))
    return places(relations.dangling(blank._replace(file=File(NOT_INDEXED, path, ""), qualified=qualified)))


def test_an_edge_has_its_location_source_kind_and_spelling(root):
    source = """
        from lib import Cart, Cart as Bag

        class Gift(Cart):
            def wrap(self, other: Cart):
                return "é😀", Bag(), Cart
        """
    write(root, {"lib.py": "class Cart: ...\n", "app.py": source})
    with opened(root) as (view, relations):
        found = relations.incoming(symbol(view, "Cart"))
    assert [
        (*each.location[1:], each.source.ordinal, each.kind, each.name, each.indirect) for each in found
    ] == [
        (1, 17, -1, "import", "Cart", False),
        (1, 23, -1, "import", "Cart", False),
        (3, 12, 0, "base", "Cart", False),
        (4, 27, 1, "type", "Cart", False),
        (5, 22, 1, "call", "Bag", True),
        (5, 29, 1, "read", "Cart", False),
    ]


def test_an_alias_spelt_alike_is_indirect(root):
    use = 'import * as lib from "./lib";\nconst parse = lib.parse;\nparse();\n'
    write(root, {"lib.ts": "export function parse() {}\n", "use.ts": use})
    with opened(root) as (view, relations):
        found = relations.incoming(view.symbols_in(view.files["lib.ts"])[0])
    assert [(each.location.line, each.indirect) for each in found] == [(2, False), (3, True)]


def test_the_hierarchy_in_both_directions(root):
    base = "class Base:\n    def save(self): ...\n"
    rest = """
        from base import Base as Root
        import json
        class Middle(Root): ...
        class Leaf(Middle):
            def save(self): ...
        class Other(json.JSONEncoder):
            def save(self): ...
        """
    write(root, {"base.py": base, "rest.py": rest})
    with opened(root) as (view, relations):
        assert names(relations.subtypes(symbol(view, "Base"))) == ["Middle"]
        assert names(relations.supertypes(symbol(view, "Leaf"))) == ["Middle"]
        assert names(relations.overrides(symbol(view, "Base.save"))) == ["Leaf.save"]
        assert names(relations.overridden(symbol(view, "Leaf.save"))) == ["Base.save"]
        assert relations.has_external_ancestor(symbol(view, "Other.save"))
        assert not relations.has_external_ancestor(symbol(view, "Leaf.save"))


def test_a_go_type_implements_an_interface_by_having_all_its_methods(root):
    source = """
        package p
        type Store interface { Save(); Load() }
        type Disk struct{}
        func (Disk) Save() {}
        func (Disk) Load() {}
        type Half struct{}
        func (Half) Save() {}
        """
    write(root, {"p.go": source})
    with opened(root) as (view, relations):
        assert names(relations.subtypes(symbol(view, "Store"))) == ["Disk"]
        assert names(relations.supertypes(symbol(view, "Disk"))) == ["Store"]
        assert names(relations.overrides(symbol(view, "Store.Save"))) == ["Disk.Save"]
        assert relations.overridden(symbol(view, "Half.Save")) == []


def test_callees_include_the_constructor_and_stay_inside_the_symbol(root):
    source = """
        class Cart:
            def __init__(self): ...
            def total(self): ...
        def pay():
            return len(Cart().total())
        pay()
        """
    write(root, {"shop.py": source, "notes.md": "# Title\n"})
    with opened(root) as (view, relations):
        called = [each.target.qualified for each in relations.outgoing(symbol(view, "pay"))]
        assert called == ["Cart", "Cart.__init__", "Cart.total"]
        assert relations.outgoing(symbol(view, "Title")) == []


def test_imports_and_dependents(root):
    app = "import os\nfrom shop import (\n    cart,\n)\n"
    write(
        root,
        {"shop/__init__.py": "", "shop/cart.py": "from . import tax\n", "shop/tax.py": "", "app.py": app},
    )
    with opened(root) as (view, relations):
        imports = relations.imports(view.files["app.py"])
        assert [(each.line, each.module, [file.path for file in each.files]) for each in imports] == [
            (1, "os", []),
            (2, "shop", ["shop/__init__.py", "shop/cart.py"]),
        ]
        assert [each.path for each in relations.dependents(view.files["shop/tax.py"])] == ["shop/cart.py"]


def test_files_of_one_package_depend_on_each_other_without_imports(root):
    write(root, {"a/A.java": "package a; class A { B b; }", "a/B.java": "package a; class B {}"})
    write(root, {"c/B.java": "package c; class B {}"})
    with opened(root) as (view, relations):
        assert [each.path for each in relations.dependencies(view.files["a/A.java"])] == ["a/B.java"]
        assert relations.dependents(view.files["c/B.java"]) == []


def test_what_still_uses_a_removed_name(root):
    app = """
        from lib import Cart, gone
        from deleted import lost
        from json import loads
        def use(cart: Cart, other):
            gone(), lost(), loads()
            cart.total()
            other.total()
        """
    java = {"p/A.java": "package p; class A { void f() {\ng(); } }"}
    write(root, {"lib.py": "class Cart: ...\n", "app.py": app, **java})
    with opened(root) as (_, relations):
        assert dangling(relations, "lib.py", "gone") == [("app.py", 1, True), ("app.py", 5, True)]
        assert dangling(relations, "deleted.py", "lost") == [("app.py", 2, True), ("app.py", 5, True)]
        assert dangling(relations, "lib.py", "Cart.total") == [("app.py", 6, True), ("app.py", 7, False)]
        assert dangling(relations, "p/A.java", "A.g") == [("p/A.java", 2, True)]
        assert dangling(relations, "lib.py", "loads") == []


def test_what_still_uses_a_removed_default_or_commonjs_export(root):
    files = {
        "a.js": "export const other = 1\n",
        "b.js": "function kept() {}\nmodule.exports = { kept }\n",
        "main.js": "import pay from './a'\npay()\nconst { tax } = require('./b')\ntax()\n",
        "whole.js": "import * as pay from './a'\npay.other\n",
    }
    write(root, files)
    with opened(root) as (_, relations):
        assert set(dangling(relations, "a.js", "pay")) == {("main.js", 1, True), ("main.js", 2, True)}
        assert set(dangling(relations, "b.js", "tax")) == {("main.js", 3, True), ("main.js", 4, True)}


def test_what_still_uses_a_removed_go_package(root):
    main = 'package main\nimport "example.com/app/render"\nfunc main() { render.JSON() }\n'
    write(root, {"go.mod": "module example.com/app\n", "main.go": main})
    with opened(root) as (_, relations):
        assert dangling(relations, "render/json.go", "JSON") == [("main.go", 3, True)]


def test_cycles_and_endless_chains_end(root):
    chain = "".join(f"    v{number + 1} = v{number}.next()\n" for number in range(400))
    source = f"""\
from b import loop
class A(B): ...
class B(A):
    def next(self) -> "B": ...
def f(v0: B):
    loop().next(), A().next()
{chain}"""
    write(root, {"a.py": source, "b.py": "from a import loop\n"})
    with opened(root) as (view, relations):
        found = relations.incoming(symbol(view, "B.next"))
    assert sorted({each.location.line for each in found}) == list(range(6, 407))


def test_a_title_is_not_a_name(root):
    test = 'import { pay } from "./order";\ndescribe("pay", () => {\n  it("pay", () => pay());\n});\n'
    write(root, {"order.js": "export function pay() {}\n", "order.test.js": test})
    with opened(root) as (view, relations):
        found = relations.incoming(view.symbols_in(view.files["order.js"])[0])
    assert places(found) == [("order.test.js", 1, True), ("order.test.js", 3, True)]


def test_impls_for_library_types_resolve_without_cycles(root):
    impls = "".join(f"impl Sink for io::Error{n} {{ type Error = io::Error; }}\n" for n in ("", 1, 2, 3))
    source = f"use std::io;\ntrait Sink {{ type Error; }}\n{impls}struct A;\nimpl A {{ fn new() {{}} }}\n"
    write(root, {"src/lib.rs": source + "fn f() { io::Error::new(); A::new(); }\n"})
    with opened(root) as (view, relations):
        assert places(relations.incoming(symbol(view, "A.new"))) == [("src/lib.rs", 9, True)]
        # An answer that a cycle cut short is not kept, and working it out again takes exponential time.
        assert relations._cache.resolver.cuts == 0


def test_imports_inside_a_namespace_resolve_without_cycles(root):
    usings = "".join(f"using Library{n}.Part;" for n in range(5))
    body = "interface IRule {} interface IRule<T> : IRule { void Check(); }"
    write(
        root,
        {"A.cs": f"namespace N {{ {usings} {body} class A : IRule<B> {{ void F(B b) {{ b.Check(); }} }} }}"},
    )
    with opened(root) as (view, relations):
        assert places(relations.incoming(symbol(view, "N.IRule.Check"))) == []
        assert names(relations.supertypes(symbol(view, "N.A"))) == ["N.IRule"]
        assert relations._cache.resolver.cuts == 0


def test_every_name_of_a_large_file_is_found(root):
    words = [f"{stem}{n}" for stem in ("a", "é", "Z", "_") for n in range(150)]
    calls = "".join(f"{word}(); {word}.x\n" for word in words)
    write(root, {"a.py": calls + "".join(f"def {word}(): ...\n" for word in words)})
    with opened(root) as (view, relations):
        for line, word in enumerate(words, 1):
            found = places(relations.incoming(symbol(view, word)))
            assert found == [("a.py", line, True), ("a.py", line, True)]


def test_a_chain_goes_through_any_overload(project, root):
    source = "class L {\nvoid Info() { Write(1); }\nvoid Write() {}\nvoid Write(int n) { Emit(); }\n"
    source += "void Emit() {}\nvoid Emit(int n) {}\n}"
    write(root, {"L.cs": source})
    assert project.call("call_path", source="L.Info", target="L.Emit").text.splitlines()[1:] == [
        "L.cs:2 in L.Info: void Info() { Write(1); }",
        "L.cs:4 in L.Write: void Write(int n) { Emit(); }",
    ]


def test_a_full_path_is_a_dependency_and_a_reopened_module_is_none(root):
    write(
        root,
        {
            "src/main.rs": "mod a;\nmod b;\n",
            "src/a.rs": "enum E { X }\nuse self::E::*;\nfn f() { crate::b::g(); }\n",
            "src/b.rs": "pub fn g() {}\n",
            "one.rb": "module Blog\n  class One; end\nend\n",
            "two.rb": "module Blog\n  class Two; end\nend\n",
            "use.rb": "Blog::Two.new\n",
        },
    )
    with opened(root) as (view, relations):
        assert [each.path for each in relations.dependencies(view.files["use.rb"])] == ["two.rb"]
        assert "src/b.rs" in [each.path for each in relations.dependencies(view.files["src/a.rs"])]
        assert all(each.files for each in relations.imports(view.files["src/a.rs"]))


def test_a_walk_follows_both_a_field_and_a_method_of_one_name(root):
    source = """class Cart {
    static int rate() { return 1; }
    int total = rate();
    int total() { return rate(); }
    int reads() { return total; }
    int calls() { return total(); }
}
"""
    write(root, {"Cart.java": source})
    with opened(root) as (view, relations):
        walk = walk_callers(view, relations, [symbol(view, "Cart.rate")], Budget(view))
        assert [each.symbol.name for each in walk.callers] == ["total", "total", "reads", "calls"]


def test_a_removed_name_is_missed_only_where_its_glob_import_holds(root):
    user = "package app\nobject A {\n  def f() = { import shop._; Cart }\n  def g() = { Cart }\n}\n"
    write(root, {"shop/Shop.scala": "package shop\nobject Other\n", "app/A.scala": user})
    with opened(root) as (_, relations):
        assert dangling(relations, "shop/Shop.scala", "Cart") == [("app/A.scala", 3, True)]


def test_xml_wiring_is_an_edge_in_both_directions_but_no_use(root):
    beans = '<beans><!-- "a.B"\n --> <bean class="c.B"/>\n<bean class="B"/></beans>'
    write(
        root, {"a/B.java": "package a; class B {}", "c/B.java": "package c; class B {}", "beans.xml": beans}
    )
    with opened(root) as (view, relations):
        outgoing = relations.edges_in(view.files["beans.xml"], {EdgeKind.WIRING})
        wired = view.symbols_in(view.files["c/B.java"])
        incoming = relations.edges_to(wired, {EdgeKind.WIRING})
        assert relations.incoming(wired[0]) == []
    assert [(*each.location[1:], each.target.path, each.confidence) for each in outgoing] == [
        (2, 19, "c/B.java", "certain"),
        (3, 14, "a/B.java", "possible"),
        (3, 14, "c/B.java", "possible"),
    ]
    assert places(incoming) == [("beans.xml", 2, True), ("beans.xml", 3, False)]


class Hidden:
    """A provider that says `outer` calls `inner`, which no name in the code does."""

    def incoming(self, resolver, targets):
        return [edge for edge in self._edges(resolver.units.view) if edge.target in targets]

    def outgoing(self, resolver, file, kinds, lines):
        edges = self._edges(resolver.units.view)
        return [edge for edge in edges if edge.file == file and (not lines or edge.location.line in lines)]

    def _edges(self, view):
        outer = symbol(view, "outer")
        location = Location(outer.file, outer.line, outer.column)
        return [Edge.at(location, symbol(view, "inner"), EdgeKind.CALL, enclosing=outer.ordinal)]


def test_callers_tests_and_call_paths_all_follow_a_new_provider(root):
    test = "from app import outer\ndef test_it():\n    outer()\n"
    write(root, {"app.py": "def outer(): ...\ndef inner(): ...\n", "test_app.py": test})
    with opened(root) as (view, _):
        provider = Provider(frozenset({EdgeKind.CALL}), Hidden().incoming, Hidden().outgoing)
        relations = Graph(providers=[*all_providers(Frameworks(WordSearch(None))), provider]).over(view)
        inner, test = symbol(view, "inner"), symbol(view, "test_it")
        walk = walk_callers(view, relations, [inner], Budget(view))
        assert [(each.symbol.name, each.depth) for each in walk.callers] == [("outer", 1), ("test_it", 2)]
        reaching = reaching_tests.tests_reaching(view, relations, [inner], Budget(view))
        assert [(each.test, each.via) for each in reaching.tests] == [(test, "outer")]
        (chain,) = call_paths(view, relations, test, inner, 3).chains
        assert [edge.target.name for edge in chain.edges] == ["outer", "inner"]
