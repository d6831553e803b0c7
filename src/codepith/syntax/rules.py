"""How a language scopes and finds names: the `[uses]` table of its spec."""

from collections.abc import Collection, Mapping
from functools import cache
from types import MappingProxyType
from typing import NamedTuple

from codepith.syntax.spec import spec_of


class Rules(NamedTuple):
    # A type's members in reach of a bare name: "none"; "body", only outside its methods; or "all".
    bare_members: str = "none"
    # Top-level names live in packages or namespaces that span files. With none declared, that is the project.
    namespaces: bool = False
    outer_namespaces: bool = False  # Code in `a.b` also sees the names of `a`.
    relative_namespaces: bool = False  # In `a`, a name `b` that nothing declares is the namespace `a.b`.
    unordered_globs: bool = (
        False  # A glob import holds in all of its block, and hides no other of that block.
    )
    weak_globs: bool = False  # A glob import hides nothing: it only adds to the names that are in reach.
    explicit_exports: bool = False  # Other files see only what is captured as `@export`.
    static: bool = False  # A type has only the members that are declared.
    structural: bool = False  # A type implements any interface whose methods it has.
    embedding: bool = False  # A base lends its members, but a call on it never reaches the outer type.
    open_types: str = ""  # Where other files can add members to a type: "package" or "project".
    merged_types: bool = False  # Types of one full name are one type: partial, reopened or forward-declared.
    separate_calls: bool = False  # A variable and a method can share a name.
    callable_locals: bool = False  # Even so, a local that plainly holds a function hides a method.
    hiding_locals: bool = False  # Or any local does.
    overloads: bool = False  # A method hides only those inherited ones that take the same arguments.
    inherits_overloads: bool = False  # The same, where the arguments of calls are not counted.
    overriding: str = ""  # A regex. A method whose signature lacks it replaces no method of a base class.
    # A regex. Namesakes whose signatures match are one thing, written once for each platform.
    twins: str = ""
    # The library type of every `@literal`, for the members that the project adds to it.
    literal_type: str = ""
    capital_members: bool = False  # Members are capitalised, so an unresolved `Name` need not be a type.
    ignores_case: bool = False
    # An unresolved name may be a namespace's: by its arguments' types, or since that namespace is inline.
    loose_namespaces: bool = False
    file_class: str = ""  # To other languages, top-level names are members of a class with this suffix.
    implicit_names: str = ""  # A regex. Such a value that nothing declares is unknown, not a library's.
    open_traits: bool = False  # An interface can be given to a library's type, or to all types.
    interpolated: str = ""  # A regex whose group is a name in a `@template`.
    # Other names by which a definition is used, as `setTotal` for `total`: see `graph.spellings`.
    spellings: Collection[Mapping[str, str]] = ()
    separate_types: bool = False  # A variable never hides a type.
    variable_paths: bool = False  # Except in lower case: an import or a type can start at a variable.
    assignments_narrow: bool = False  # What is assigned to a typed variable says more than its type.
    bare_calls: bool = False  # Naming a method calls it.
    plain_libraries: bool = False  # A library's function does not return the project's types.
    iterates_keys: bool = False  # A loop over a map gives its keys, not its pairs.
    table_types: bool = False  # A variable on which functions are defined is a type, and its own instance.
    field_prefix: str = ""  # A method with no body returns the field of this prefix and its name.
    hidden_members: bool = False  # A static type can gain members unseen, as by `Deref` or `operator->`.
    hidden_receivers: bool = False  # A bare name can be a member of a receiver that nothing names.
    titled_tests: str = ""  # A regex. A test so named is a call with a title, and declares no name.
    shared_imports: str = ""  # Every file with an `@import.shared` uses this name.
    global_macros: bool = False  # A macro is seen without an import.
    declarators: str = ""  # A bound name lies down this field, as in C's `*name[3]`.
    private: str = ""  # A regex. A definition whose signature matches cannot be overridden or seen elsewhere.
    constructors: Collection[str] = ()  # A method named as its type is always one.
    instantiators: Collection[str] = ()  # Members of any type that make an instance, such as Ruby's `new`.
    call_method: str = ""  # What calling an instance runs.
    enter_methods: Collection[str] = ()
    index_methods: Collection[str] = ()
    iterate_methods: Collection[str] = ()
    self_names: Collection[str] = ()  # An untyped parameter of a method that stands for the instance.
    class_names: Collection[str] = ()  # The same for the type.
    injected: str = ""  # A regex for functions whose untyped parameters come from a `@provider` of that name.
    wrappers: Collection[str] = ()  # Library types that stand for their first argument.
    mapped_types: str = ""  # A regex for library types that may have the members of their arguments.
    unions: Collection[str] = ()  # Library types that stand for any of their arguments.
    unknown_types: Collection[str] = ()  # Library types that say nothing about a value.
    global_objects: Collection[str] = ()  # Library values whose members can hold anything.
    foreign_makers: Collection[str] = ()  # Library functions that give a library's value, like a constructor.
    # A type with such a base is implemented by any that has its members.
    structural_bases: Collection[str] = ()
    enum_bases: Collection[str] = ()  # Library bases that make a type's variables instances of it.
    empty_bases: Collection[str] = ()  # Library bases that add no members.
    # These say what a pattern could say too. A pattern costs a match at every such node; these cost nothing
    # until the node matters.
    name_node: str = ""  # The `@object` or `@callee` of a plain member or call is a `@name` if of this type.
    label_node: str = ""  # Where a type is called, such an argument starts with a `@label`.
    literal_nodes: Collection[str] = ()
    null_nodes: Collection[str] = ()
    # Functions that give "super", or for their first argument: its "type", a "cast" to it, or the "same".
    special_calls: Mapping[str, str] = MappingProxyType({})


@cache
def rules_of(language: str) -> Rules:
    """Temporary alias: use `spec_of`."""
    spec = spec_of(language)
    return Rules(
        declarators=spec.nodes.declarator,
        name_node=spec.nodes.name,
        label_node=spec.nodes.label,
        literal_nodes=spec.nodes.literals,
        null_nodes=spec.nodes.nulls,
        titled_tests=spec.tests.titles,
        injected=spec.tests.injected,
        bare_members=spec.scopes.members_in_scope.replace("class_", ""),
        hidden_receivers=spec.scopes.implicit_receivers,
        implicit_names=spec.scopes.implicit_names,
        separate_types=spec.scopes.separate_types,
        variable_paths=spec.scopes.variable_paths,
        separate_calls=spec.scopes.separate_calls,
        ignores_case=spec.scopes.ignores_case,
        global_macros=spec.scopes.global_macros,
        self_names=spec.scopes.self_names,
        class_names=spec.scopes.class_names,
        interpolated=spec.scopes.interpolated,
        spellings=[
            {"name": e.name, "kinds": e.kind, "written": e.written}
            | ({"role": e.role[0]} if e.role else {})
            | ({"language": e.language} if e.language else {})
            for e in spec.scopes.spellings
        ],
        namespaces=spec.modules.namespaces,
        outer_namespaces=spec.modules.outer_namespaces,
        relative_namespaces=spec.modules.relative_namespaces,
        loose_namespaces=spec.modules.loose_namespaces,
        shared_imports=spec.modules.shared_import_word,
        explicit_exports=spec.modules.explicit_exports,
        file_class=spec.modules.file_class,
        private=spec.visibility.private,
        static=spec.types.static,
        hidden_members=spec.types.undeclared_members,
        capital_members=spec.types.capitalised_members,
        structural=spec.types.structural,
        embedding=spec.types.embedding,
        open_types=spec.types.extensible or "",
        open_traits=spec.types.blanket_impls,
        merged_types=spec.types.merged_declarations,
        twins=spec.types.platform_variant,
        table_types=spec.types.tables,
        assignments_narrow=spec.types.assignments_narrow,
        field_prefix=spec.types.field_prefix,
        overriding=spec.methods.override_marker,
        constructors=spec.methods.constructors,
        instantiators=spec.methods.instantiators,
        call_method=spec.methods.call,
        enter_methods=spec.methods.enter,
        index_methods=spec.methods.index,
        iterate_methods=spec.methods.iterate,
        literal_type=spec.library.literal_type,
        wrappers=spec.library.transparent_types,
        unions=spec.library.unions,
        mapped_types=spec.library.mapped_types,
        unknown_types=spec.library.unknown_types,
        structural_bases=spec.library.structural_bases,
        enum_bases=spec.library.enum_bases,
        empty_bases=spec.library.empty_bases,
        global_objects=spec.library.global_objects,
        foreign_makers=spec.library.factories,
        plain_libraries=spec.library.external_results,
        iterates_keys=spec.library.iterates_keys,
        special_calls=spec.library.special_calls,
        bare_calls=spec.calls.bare_calls,
        unordered_globs=spec.modules.glob_imports == "unordered",
        weak_globs=spec.modules.glob_imports == "weak",
        callable_locals=spec.scopes.shadowing_locals == "functions",
        hiding_locals=spec.scopes.shadowing_locals == "all",
        overloads=spec.methods.overloads == "by_arity",
        inherits_overloads=spec.methods.overloads == "inherit",
    )
