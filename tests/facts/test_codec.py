"""What is written is what is read."""

from codepith.facts import paths
from codepith.facts.codec import StoredFacts, encode
from codepith.facts.paths import AccessPath, Group, GroupKind, GroupRef, Member, Name, Space
from codepith.facts.records import (
    CONSTRUCTOR,
    Alias,
    Arity,
    Declaration,
    Export,
    Flag,
    Glob,
    ImportedPath,
    Interface,
    Layout,
    Occurrence,
    Occurrences,
    Region,
    RegionKind,
    Role,
    TextMap,
    Visibility,
)

CART = Name("Cart", Space.TYPE)
ROOTS = [
    *(paths.UNKNOWN, paths.NOTHING, paths.LITERAL, paths.OWN_MODULE, paths.GLOBAL),
    *(Name("größe", space, 0, ((0, 1), (2,))) for space in Space),
    *(kind(0) for kind in (paths.DeclarationRef, paths.SelfRef, paths.SelfTypeRef, paths.SuperRef, GroupRef)),
    paths.InjectedName(1, "client"),
    paths.ModuleRef("node:fs/promises"),
    paths.TypeParameterRef(0, 1, GroupRef(2)),
]
STEPS = [
    *(kind(CART) for kind in (paths.Call, paths.InstanceOf, paths.Iterate, paths.Enter, paths.Unwrap)),
    *(kind(CART) for kind in (paths.Evaluate, paths.Provided, paths.Index, paths.TypeArguments)),
    *(kind(CART, GroupRef(0)) for kind in (paths.Index, paths.TypeArguments)),
    *(kind(CART, "set:with:") for kind in (Member, paths.InnerNamespace, paths.Label)),
    *(kind(CART, 0) for kind in (paths.Overloads, paths.Unpack)),
    Member(CART, "<=>", is_called=True),
    paths.Key(CART, Name("size", Space.VALUE, 3)),
    paths.Parameter(CART, 1),
    paths.Result(CART),
    paths.Entry(CART, "total"),
]
LAYOUT = Layout([10, 10, 10], [(0, -1), (12, 0), (25, -1)])
NO_OCCURRENCES = Occurrences({})
NO_TEXT_MAP = TextMap()


def stored(interface, occurrences=NO_OCCURRENCES, text_map=NO_TEXT_MAP):
    return StoredFacts(encode(interface, occurrences, LAYOUT, text_map)[0])


def test_every_kind_of_path_comes_back_and_equals_no_other():
    written = [*ROOTS, *(step.with_root(root) for step in STEPS for root in ROOTS)]
    assert len(set(written)) == len(written)
    kinds = {each for each in vars(paths).values() if isinstance(each, type) and issubclass(each, AccessPath)}
    assert kinds - set(map(type, written)) == {AccessPath, paths.Step, paths.ExportRef}
    assert stored(Interface(glob_exports=written)).interface.glob_exports == written


def test_declarations_are_found_by_the_key_that_their_flags_give():
    declarations = [
        Declaration(0, "Cart", "class", bases=(CART, paths.UNKNOWN)),
        Declaration(1, "Cart", "method", 0, {Flag.CONSTRUCTOR, Flag.NAMED_AS_TYPE}, arity=Arity(0, None)),
        Declaration(2, "add", "method", 0, returns=CART, parameter_types=(CART,), arity=Arity(1, 2)),
        Declaration(3, "add", "method", flags={Flag.OUT_OF_LINE}, owner=CART),
        Declaration(4, "add", "variable", 0, set(Flag), value=paths.LITERAL),
    ]
    interface = stored(Interface(declarations)).interface
    assert interface.declarations() == declarations
    assert interface.members(0, "Cart") == []
    assert interface.members(0, CONSTRUCTOR) == declarations[1:2]
    assert interface.members(0, "add") == declarations[2:3]
    assert interface.out_of_line("add") == declarations[3:4]
    assert interface.children(0) == declarations[1:3]


def test_imports_exports_and_groups_come_back():
    groups = [Group(kind, (CART, paths.LITERAL)) for kind in GroupKind]
    alias, imported = Alias("Cart", CART, "Basket", Visibility.MEMBER), ImportedPath(CART, 3)
    interface = Interface(
        exports=[Export("Cart", CART)],
        glob_imports=[Glob(CART)],
        block_globs=[Glob(CART, 0, is_receiver=True)],
        shared_imports=[CART],
        includes=["./cart"],
        package="shop",
        groups=groups[:2],
    )
    facts = stored(interface, Occurrences({}, [alias], [imported], groups[2:]))
    for field in ("glob_imports", "shared_imports", "includes", "package"):
        assert getattr(facts.interface, field) == getattr(interface, field)
    assert (facts.interface.exported("Cart"), facts.interface.block_glob(0)) == ([CART], Glob(CART, 0, True))
    assert (facts.occurrences.aliases("Cart"), facts.occurrences.imports()) == ([alias], [imported])
    assert [facts.group(GroupRef(number)) for number in range(len(groups))] == groups


def test_occurrences_are_found_by_name_role_and_line():
    written = [
        Occurrence(f"n{number}", role, Member(CART, f"n{number}"), number % 2 == 0, [3, 14])
        for number in range(200)
        for role in Role
    ]
    facts = stored(Interface(), Occurrences({each[:-1]: each.offsets for each in written}))
    for name in ("n0", "n1", "n19", "n99", "absent"):
        assert sorted(facts.occurrences.named(name)) == sorted(each for each in written if each.name == name)
    calls = facts.occurrences.all([Role.CALL], facts.layout.span(range(2, 3)))
    assert sorted(calls) == sorted(each._replace(offsets=[14]) for each in written if each.role is Role.CALL)
    assert facts.layout.locate(14) == (2, 5, 0)


def test_the_text_map_comes_back():
    comment, string = Region(2, 5, RegionKind.COMMENT), Region(5, 9, RegionKind.STRING)
    found = stored(Interface(), text_map=TextMap([comment, string], [0, 12], [1])).text_map
    assert [found.region_at(offset) for offset in (1, 2, 4, 5, 9)] == [None, comment, comment, string, None]
    assert [offset for offset in range(14) if found.is_local(offset)] == [0, 12]
    assert [offset for offset in range(14) if found.is_key(offset)] == [1]
    assert StoredFacts(b"").text_map.region_at(0) is None
